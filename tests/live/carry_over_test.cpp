#include "live/carry_over.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "carom/billiards.hpp"

namespace carom::live {
namespace {

Scene small_gas() { return {.box = Box{100, 100}, .fill = {{.count = 30, .radius = {1, 2}, .speed = {10, 30}}}}; }

Scene head_on() { return {.box = Box{800, 200}, .discs = {{120, 100, 150, 0, 52, 3}, {680, 100, -90, 0, 30, 1}}}; }

World run_until(const Scene& scene, double time) {
  World world = World::create(scene).value();
  world.advance_to(time).value();
  return world;
}

TEST(CarryOver, LooksAreNoChangeOfMotion) {
  Scene changed = small_gas();
  changed.description = "Red";
  changed.style.trails = 1;
  changed.fill[0].color.palette = {{255, 0, 0}};
  EXPECT_TRUE(same_motion(small_gas(), changed));
  changed.restitution = 0.5;
  EXPECT_FALSE(same_motion(small_gas(), changed));
}

TEST(CarryOver, MoreDiscsLeaveTheOthersAndTheClockAlone) {
  const World before = run_until(small_gas(), 3);
  Scene next = small_gas();
  next.fill[0].count = 200;
  const World after = carry_over(before, small_gas(), next).value();
  EXPECT_EQ(after.time(), 3);
  EXPECT_EQ(after.size(), 200U);
  EXPECT_EQ(after.deepest_overlap(), 0);
  for (const DiscId id : before.ids()) EXPECT_EQ(after.disc(id), before.disc(id));
}

TEST(CarryOver, DiscsKeepTheirPlacesInAGroupsRanges) {
  const World before = run_until(small_gas(), 3);
  Scene next = small_gas();
  next.fill[0].radius = {0.5, 1};
  next.fill[0].speed = {20, 60};
  const World after = carry_over(before, small_gas(), next).value();
  for (const DiscId id : before.ids()) {
    EXPECT_EQ(after.disc(id)->x, before.disc(id)->x);
    EXPECT_DOUBLE_EQ(after.disc(id)->vy, 2 * before.disc(id)->vy);
    EXPECT_DOUBLE_EQ(after.disc(id)->radius, before.disc(id)->radius / 2);
  }
}

TEST(CarryOver, RemovedDiscsStayAwayAndAddedOnesKeepTheirIds) {
  World before = run_until(head_on(), 1);
  before.remove(0).value();
  const DiscId added = before.add({20, 20}).value();
  Scene next = head_on();
  next.restitution = 0.5;
  const World after = carry_over(before, head_on(), next).value();
  EXPECT_EQ(after.ids(), (std::vector<DiscId>{1, added}));
  EXPECT_EQ(after.discs(), before.discs());
}

TEST(CarryOver, ADiscStepsAsideForANewPeg) {
  const World before = run_until(head_on(), 1);
  Scene next = head_on();
  next.pegs = {{590, 100, 10}};
  const World after = carry_over(before, head_on(), next).value();
  EXPECT_EQ(after.disc(0), before.disc(0));
  EXPECT_NEAR(std::hypot(after.disc(1)->x - 590, after.disc(1)->y - 100), 45, 5);
  EXPECT_EQ(after.disc(1)->vx, -90);
}

TEST(CarryOver, BallsKeepTheirSpin) {
  Scene table = table_scene("pool-7ft", Rack{"nine-ball"}).value();
  table.strike = Strike{.speed = 1, .tip = {0.3, 0.2}};
  const World before = run_until(table, 0.1);
  Scene next = table;
  next.ball_friction = 0.1;
  EXPECT_EQ(carry_over(before, table, next).value().spins(), before.spins());
}

TEST(CarryOver, DiscsThatCannotFitAreRefused) {
  Scene next = small_gas();
  next.fill[0].radius = 20;
  EXPECT_FALSE(carry_over(run_until(small_gas(), 1), small_gas(), next));
}

}  // namespace
}  // namespace carom::live
