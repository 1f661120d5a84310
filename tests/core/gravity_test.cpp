#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "core/auditor.hpp"
#include "core/random_scenes.hpp"
#include "core/same_world.hpp"
#include "core/world/world_state.hpp"

namespace carom::test {
namespace {

std::uint64_t contacts(const World& world) { return world.counts().collisions + world.counts().obstacle_collisions; }

TEST(Gravity, AnElasticBallKeepsItsHeightOverTenThousandBounces) {
  World world = World::create({.box = Box{1, 2}, .gravity = {0, -9.81}, .discs = {{0.5, 1.3, 0, 0, 0.1, 1}}}).value();
  world.advance_to(10'000 * 2 * std::sqrt(2 * 1.2 / 9.81)).value();
  EXPECT_EQ(world.counts(), (Counts{0, 10'000, 0}));
  EXPECT_NEAR(world.disc(0)->y, 1.3, 1e-9);
}

TEST(Gravity, ABallMeetsAPegWhereTheParabolaSays) {
  // At t = 1 the centre is at (-0.6, 0.8), moving at (2, -10).
  World world = recording({.gravity = {0, -10}, .discs = {{-2.6, 5.8, 2, 0, 0.25, 1}}, .pegs = {{0, 0, 0.75}}});
  world.advance_to_next_collision(5).value();
  EXPECT_NEAR(world.time(), 1, 1e-14);
  EXPECT_NEAR(world.disc(0)->vx, 2 - 2 * 9.2 * 0.6, 1e-12);
  EXPECT_NEAR(world.disc(0)->vy, -10 + 2 * 9.2 * 0.8, 1e-12);
}

TEST(Gravity, EnergyDriftIncludesPotentialEnergyEvenAcrossPeriodicEdges) {
  Scene scene = gas(30, 0.1, Boundary::periodic);
  scene.gravity = {0.3, -1};
  scene.pegs = {{3, 3, 1}, {9, 11, 2}};
  World world = World::create(scene).value();
  world.advance_to(30).value();
  EXPECT_GT(world.temperature(), 5);
  EXPECT_LT(std::abs(world.energy_drift()), 1e-12);
  EXPECT_EQ(world.counts().approximated_collisions, 0);
}

TEST(Gravity, AnElasticGasSettlesToTheBarometricProfile) {
  constexpr double g = 0.1;
  World world =
      World::create({.box = Box{100, 400, Boundary::periodic, Boundary::wall},
                     .gravity = {0, -g},
                     .fill = {{.count = 200, .radius = 0.1, .temperature = 1, .region = Region{{0, 0}, {100, 20}}}}})
          .value();
  constexpr int samples = 1500;
  double kT = 0;
  std::vector<double> heights;
  for (int sample = 0; sample < samples; ++sample) {
    world.advance_to(500 + 10 * sample).value();
    kT += world.temperature() / samples;
    for (const Disc& disc : world.discs()) heights.push_back(disc.y - disc.radius);
  }
  for (const double scale_heights : {0.5, 1.0, 2.0, 3.0}) {
    const auto above = std::ranges::count_if(heights, [&](double h) { return h > scale_heights * kT / g; });
    EXPECT_NEAR(static_cast<double>(above) / static_cast<double>(heights.size()) * std::exp(scale_heights), 1, 0.04);
  }
}

// Each collision loses (1 - e²) kT on average, so with the Enskog rate ν the temperature falls as (1 + t/t0)^-2
// with t0 = 4 / ((1 - e²) ν).
TEST(Cooling, AUniformGasFollowsHaffsLaw) {
  Scene scene = gas(3000, 0.1, Boundary::periodic);
  scene.restitution = 0.98;
  World world = World::create(scene).value();
  const double t0 = 4 / ((1 - 0.98 * 0.98) * 0.5329);
  for (const double t : {0.25, 0.5, 1.0}) {
    world.advance_to(t * t0).value();
    EXPECT_NEAR(world.temperature() * (1 + t) * (1 + t), 1, 0.02);
  }
}

TEST(Cooling, AVeryInelasticGasDoesNotCollapse) {
  Scene scene = gas(300, 0.4, Boundary::periodic);
  scene.restitution = 0.1;
  World world = World::create(scene).value();
  ASSERT_TRUE(world.advance_to(1000 / 4.128));
  EXPECT_GT(world.counts().approximated_collisions, 0);
  EXPECT_LT(world.deepest_overlap(), 1e-9);
}

Scene pile(double scale) {
  return {.box = Box{0.4 * scale, 0.6 * scale},
          .restitution = 0.5,
          .gravity = {0, -9.81},
          .fill = {{.count = 60, .radius = {0.012 * scale, 0.02 * scale}}}};
}

TEST(Rest, APileStopsDeadInMetresAndInPixels) {
  for (const double scale : {1.0, 1000.0}) {
    World world = World::create(pile(scale)).value();
    world.advance_to(20 * std::sqrt(scale)).value();
    EXPECT_EQ(world.kinetic_energy(), 0);
    EXPECT_LT(world.deepest_overlap(), 1e-9);
    const std::uint64_t settled = world.state_hash();
    bool had_events = false;
    world.advance_to(1e9, [&](double) { return had_events = true; }).value();
    EXPECT_FALSE(had_events);
    EXPECT_EQ(world.state_hash(), settled);
  }
}

TEST(Rest, NothingHangsWhenTheBottomOfAPileIsTakenAway) {
  World world = World::create(pile(1)).value();
  world.advance_to(20).value();
  for (const DiscId id : world.ids()) {
    if (world.disc(id)->y < 0.06) world.remove(id).value();
  }
  const std::vector<Disc> before = world.discs();
  world.advance_to(20.01).value();
  ASSERT_GT(before.size(), 10);
  for (const Disc& disc : world.discs()) EXPECT_NEAR(disc.vy, -0.0981, 1e-3);
  world.advance_to(40).value();
  EXPECT_GT(state_of(world).engine.grid().layout().x.side, 0.024) << "the cells shrank below the discs";
  for (const Disc& disc : world.discs()) {
    const bool on_another = std::ranges::any_of(world.discs(), [&](const Disc& other) {
      return other.y < disc.y && std::hypot(other.x - disc.x, other.y - disc.y) < 1.01 * (other.radius + disc.radius);
    });
    EXPECT_TRUE(on_another || disc.y < 1.01 * disc.radius);
  }
}

TEST(Rest, KnockingOutTheBottomOfAStackDropsTheTop) {
  World world = World::create({.box = Box{100, 10},
                               .restitution = 0.5,
                               .gravity = {0, -10},
                               .discs = {{5, 0.5, 0, 0, 0.5, 1}, {5, 1.5, 0, 0, 0.5, 1}, {1, 0.5, 0, 0, 0.5, 1}}})
                    .value();
  world.advance_to(1).value();
  EXPECT_EQ(contacts(world), 0);
  world.redirect(2, {8, 0}).value();
  world.advance_to(8).value();
  EXPECT_GT(world.disc(0)->x, 20);
  EXPECT_NEAR(world.disc(1)->y, 0.5, 1e-9);
}

TEST(Sliding, DownARampOverItsJointsAndOffItsEndIsExact) {
  // A slope of 3 in 4, ten long, in pieces of one. It takes sqrt(10/3) to slide down at 6.
  for (const double restitution : {1.0, 0.3}) {
    Scene scene{.restitution = restitution, .gravity = {0, -10}, .discs = {{0.3, 0.4, 0, 0, 0.5, 1}}};
    for (int i = 0; i < 10; ++i) scene.segments.push_back({{0.8 * i, -0.6 * i}, {0.8 * (i + 1), -0.6 * (i + 1)}});
    World world = World::create(scene).value();
    const double end = std::sqrt(10.0 / 3);
    world.advance_to(end + 1).value();
    EXPECT_NEAR(world.disc(0)->x, 8.3 + 0.8 * 6 * end, 1e-8);
    EXPECT_NEAR(world.disc(0)->y, -5.6 - 0.6 * 6 * end - 5, 1e-8);
    EXPECT_EQ(contacts(world), 0);
  }
}

TEST(Sliding, ASlowDiscRoundsTheEndOfAShelfAndFalls) {
  World world = World::create({.restitution = 0.5,
                               .gravity = {0, -10},
                               .discs = {{1, 0.5, 0.1, 0, 0.5, 1}},
                               .segments = {{{0, 0}, {2, 0}}}})
                    .value();
  world.advance_to(9).value();
  EXPECT_NEAR(world.disc(0)->x, 1.9, 1e-12);
  world.advance_to(13).value();
  EXPECT_LT(world.disc(0)->y, -5);
}

TEST(Sliding, ASlowDiscPassesItsMomentumToOneAtRest) {
  World world = World::create({.box = Box{10, 1},
                               .restitution = 0.5,
                               .gravity = {0, -9.81},
                               .discs = {{1, 0.1, 0.1, 0, 0.1, 1}, {1.5, 0.1, 0, 0, 0.1, 1}}})
                    .value();
  world.advance_to(5).value();
  EXPECT_NEAR(world.disc(0)->vx, 0.025, 1e-12);
  EXPECT_NEAR(world.disc(1)->vx, 0.075, 1e-12);
}

TEST(Jam, ALightDiscUnderAHeavyOneIsNoJam) {
  Scene scene{
      .box = Box{1, 2}, .restitution = 0.999, .discs = {{0.5, 0.1, 0, 0, 0.1, 1}, {0.5, 0.301, 0, -4, 0.1, 1e4}}};
  World weightless = World::create(scene).value();
  scene.gravity = {0, -9.81};
  World heavy = World::create(scene).value();
  for (World* world : {&weightless, &heavy}) world->advance_to(0.001).value();
  EXPECT_GT(weightless.disc(1)->vy, 3);
  EXPECT_NEAR(heavy.disc(1)->vy, weightless.disc(1)->vy, 0.02);
}

TEST(Cooling, ALongTouchingRowEndsMovingAsOne) {
  Scene scene{.restitution = 0.2, .discs = {{-2, 0, 1, 0, 0.5, 1}}};
  for (int i = 0; i < 30; ++i) scene.discs.push_back({static_cast<double>(i), 0, 0, 0, 0.5, 1});
  World world = World::create(scene).value();
  ASSERT_TRUE(world.advance_to(2));
  for (const Disc& disc : world.discs()) EXPECT_NEAR(disc.vx, 1.0 / 31, 1e-3);
}

TEST(Jam, ADiscInASlotOfItsOwnWidthSlipsThroughAndStallsNoOther) {
  World world = World::create({.restitution = 0.5,
                               .gravity = {0, -10},
                               .discs = {{0.5, 0, 1, 0, 0.5, 1}, {5, 0, 0, 0, 0.5, 1}},
                               .segments = {{{0, 1}, {0, -9}}, {{1, 1}, {1, -9}}}})
                    .value();
  ASSERT_TRUE(world.advance_to(1));
  EXPECT_NEAR(world.disc(0)->y, -5, 0.5 / 200);  // The solver had it for a tick or two.
  EXPECT_EQ(world.disc(1)->y, -5);
}

TEST(Gravity, RandomScenesEndWithNoEscapeOverlapOrGainOfEnergy) {
  for (unsigned seed = 0; seed < seeds(40); ++seed) {
    Dice dice(seed + 1'000'000);
    World world = World::create(random_scene(dice, 60, true)).value();
    for (int second = 1; second <= 10; ++second) {
      ASSERT_TRUE(world.advance_to(second)) << "seed " << seed;
      ASSERT_LT(audited_overlap(world), 1e-9) << "seed " << seed;
      ASSERT_LT(world.energy_drift(), 1e-6) << "seed " << seed;
    }
  }
}

}  // namespace
}  // namespace carom::test
