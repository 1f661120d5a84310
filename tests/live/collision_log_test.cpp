#include "live/collision_log.hpp"

#include <gtest/gtest.h>

namespace carom::live {
namespace {

/// Its disc meets a wall at times 4, 12, 20 and so on.
World shuttle() { return World::create({.box = Box{10, 10}, .discs = {{5, 5, 1, 0}}}).value(); }

std::vector<double> times_of(const std::vector<Collision>& records) {
  std::vector<double> times;
  times.reserve(records.size());
  for (const Collision& record : records) times.push_back(record.time);
  return times;
}

TEST(CollisionLog, AStepGivesItsCollisionWithoutStartingToRecord) {
  World world = shuttle();
  CollisionLog log;
  EXPECT_FALSE(log.step(world, 3).value());
  EXPECT_EQ(world.time(), 3);
  EXPECT_EQ(log.step(world, 100).value()->time, 4);
  world.advance_to(30);
  EXPECT_TRUE(log.take(world).empty());
}

TEST(CollisionLog, AStepTakesItsPlaceAmongTheRecords) {
  World world = shuttle();
  CollisionLog log;
  log.record(world, true);
  world.advance_to(5);
  EXPECT_EQ(log.step(world, 100).value()->time, 12);
  world.advance_to(21);
  log.record(world, false);
  EXPECT_EQ(log.step(world, 100).value()->time, 28);
  EXPECT_EQ(times_of(log.take(world)), (std::vector<double>{4, 12, 20}));
  EXPECT_TRUE(log.take(world).empty());
}

TEST(CollisionLog, ARefusedStepChangesNothing) {
  World world = shuttle();
  CollisionLog log;
  EXPECT_FALSE(log.step(world, -1));
  world.advance_to(5);
  EXPECT_TRUE(log.take(world).empty());
}

TEST(CollisionLog, RecordingGoesOnInANewWorld) {
  World world = shuttle();
  CollisionLog log;
  log.record(world, true);
  world.advance_to(13);
  log.replace_world(world, shuttle());
  world.advance_to(5);
  EXPECT_EQ(times_of(log.take(world)), (std::vector<double>{4, 12, 4}));
}

}  // namespace
}  // namespace carom::live
