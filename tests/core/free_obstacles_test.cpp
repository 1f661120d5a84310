#include <gtest/gtest.h>

#include <cmath>

#include "core/same_world.hpp"

namespace carom::test {
namespace {

Segment lid_at(double height, double width, double mass) {
  return {.from = {0, height}, .to = {width, height}, .name = "lid", .mass = mass, .axis = Vec2{0, 1}};
}

double force_on(World& world, std::string_view kind) {
  const auto impulse = [&] {
    const std::vector<KindReport> reports = world.kind_reports();
    return reports.at(std::ranges::find(reports, kind, &KindReport::kind) - reports.begin()).impulse.y;
  };
  const double before = impulse();
  world.advance_to(world.time() + 1).value();
  return impulse() - before;
}

TEST(FreeObstacles, ALightBallAndAHeavyPistonCountTheDigitsOfPi) {
  World world =
      World::create(
          {.box = Box{1000, 2},
           .discs = {{2, 1, 0, 0, 0.5}},
           .segments = {{.from = {5, 0}, .to = {5, 2}, .velocity = {-1, 0}, .mass = 1e6, .axis = Vec2{1, 0}}}})
          .value();
  world.advance_to(100).value();
  EXPECT_EQ(world.counts().obstacle_collisions, 3141);
  EXPECT_EQ(world.counts().approximated_collisions, 0);
  EXPECT_NEAR(world.energy_drift(), 0, 1e-12);
}

TEST(FreeObstacles, TwoBallsThatStrikeAPistonAtOnceLeaveAlike) {
  World world = World::create({.discs = {{0, 1, 3, 0, 0.5}, {0, -1, 3, 0, 0.5}},
                               .segments = {{.from = {2, -3}, .to = {2, 3}, .mass = 4, .axis = Vec2{1, 0}}}})
                    .value();
  world.advance_to(1).value();
  for (const Disc& disc : world.discs()) EXPECT_NEAR(disc.vx, -1, 1e-12);
  EXPECT_NEAR(world.obstacles()[0].velocity.x, 2, 1e-12);
}

TEST(FreeObstacles, ARoughTurnstileKeepsTheAngularMomentumAndGainsNoEnergy) {
  World world =
      World::create(
          {.fill = {{.count = 30, .radius = Range{0.4}, .speed = 3, .region = Region{{-5, -5}, {5, 5}}}},
           .segments = {{.from = {-4, 0}, .to = {4, 0}, .thickness = 1, .angular_velocity = 2, .inertia = 20}},
           .friction = 0.5})
          .value();
  const auto totals = [&] {
    const double spin = world.obstacles()[0].angular_velocity;
    double momentum = 20 * spin;
    for (std::size_t i = 0; i < world.size(); ++i) {
      const Disc disc = world.discs()[i];
      momentum += disc.x * disc.vy - disc.y * disc.vx + world.spins()[i].z * disc.radius * disc.radius / 2;
    }
    return std::pair{momentum, world.kinetic_energy() + 10 * spin * spin};
  };
  const auto [momentum, energy] = totals();
  world.advance_to(3).value();
  EXPECT_GT(world.counts().obstacle_collisions, 5);
  EXPECT_NEAR(totals().first, momentum, 1e-10);
  EXPECT_LT(totals().second, energy);
}

TEST(FreeObstacles, APistonReboundsFromItsLimitAndComesToLieOnIt) {
  Segment lid = lid_at(10, 1, 2);
  lid.limits = Range{-5, 1};
  World world = World::create({.restitution = 0.5, .gravity = {0, -10}, .segments = {lid}}).value();
  world.advance_to(1.5).value();
  EXPECT_NEAR(world.obstacles()[0].offset.y, -3.75, 1e-12);
  world.advance_to(10).value();
  EXPECT_EQ(world.obstacles()[0].offset.y, -5);
  EXPECT_EQ(world.obstacles()[0].velocity.y, 0);
}

TEST(FreeObstacles, AForcedPistonDrivesARowAsOneMass) {
  World world =
      World::create({.restitution = 0,
                     .discs = {{0.5, 0, 0, 0, 0.5}, {1.5, 0, 0, 0, 0.5}},
                     .segments = {{.from = {0, -1}, .to = {0, 1}, .mass = 3, .axis = Vec2{1, 0}, .force = 10}}})
          .value();
  world.advance_to(3).value();
  EXPECT_NEAR(world.obstacles()[0].offset.x, 9, 1e-3);
  EXPECT_NEAR(world.discs()[1].x, 10.5, 1e-3);
}

TEST(FreeObstacles, ASeeSawTurnsAtTheTorqueOverTheWholeInertia) {
  World world =
      World::create({.restitution = 0,
                     .gravity = {0, -10},
                     .discs = {{-2, 0.1, 0, 0, 0.1, 3}, {2, 0.1, 0, 0, 0.1, 1}},
                     .segments = {{.from = {-4, 0}, .to = {4, 0}, .inertia = 24, .limits = Range{-0.2, 0.2}}}})
          .value();
  world.advance_to(0.2).value();
  EXPECT_NEAR(world.obstacles()[0].angle, 0.02, 1e-4);  // 40 / (24 + 16) / 2 × 0.2².
  world.advance_to(1).value();
  EXPECT_EQ(world.obstacles()[0].angle, 0.2);
}

TEST(FreeObstacles, ALidRestsOnAPileWhoseFloorBearsThemBoth) {
  for (const auto& [count, mass] : {std::pair{8, 5.0}, {50, 500.0}, {400, 10.0}, {400, 2000.0}}) {
    const double width = std::sqrt(count) * 1.2;
    World world = World::create({.box = Box{width, 4 * width},
                                 .restitution = 0.2,
                                 .gravity = {0, -10},
                                 .fill = {{.count = static_cast<std::size_t>(count),
                                           .radius = Range{0.4, 0.5},
                                           .region = Region{{0, 0}, {width, 1.5 * width}},
                                           .kind = "grain"}},
                                 .segments = {lid_at(1.6 * width, width, mass)}})
                      .value();
    world.advance_to(40).value();
    EXPECT_EQ(world.kinetic_energy(), 0) << count << " under " << mass;
    EXPECT_LT(world.deepest_overlap(), 1e-9);
    EXPECT_EQ(world.obstacles()[0].stalled_time, 0);
    EXPECT_NEAR(force_on(world, "bottom") / (-10 * (count + mass)), 1, 0.01) << count << " under " << mass;
  }
}

TEST(FreeObstacles, AllTheMomentumOfAHeavyLidThatLandsOnAPileReachesTheFloor) {
  for (const double friction : {0.0, 0.5}) {
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
      World world = World::create({.box = Box{15, 60},
                                   .restitution = 0.2,
                                   .gravity = {0, -10},
                                   .fill = {{.count = 150,
                                             .radius = Range{0.4, 0.5},
                                             .region = Region{{0, 0}, {15, 22}},
                                             .seed = seed,
                                             .kind = "grain"}},
                                   .segments = {lid_at(24, 15, 1e4)},
                                   .friction = friction})
                        .value();
      world.advance_to(5).value();
      double borne = 0;  // Rough side walls take a share.
      for (const KindReport& report : world.kind_reports()) {
        if (report.kind == "bottom" || report.kind == "left" || report.kind == "right") borne -= report.impulse.y;
      }
      const double held = world.momentum().y + 1e4 * world.obstacles()[0].velocity.y;
      EXPECT_NEAR((borne - held) / (10 * (150 + 1e4) * 5), 1, 0.005) << friction << ", seed " << seed;
      EXPECT_EQ(world.obstacles()[0].stalled_time, 0) << friction << ", seed " << seed;
    }
  }
}

TEST(FreeObstacles, ALidThatGivesWayToAPileShowsItsTrueSpeedToUsersAndToAGas) {
  constexpr double mass = 1e4;
  constexpr double gravity = 10;
  constexpr double slack = 0.1;  // The solver's speeds lead by what gravity gives in up to a tick.
  Segment lid = lid_at(24, 15, mass);
  lid.kind = "lid";
  const Fill gas{.count = 400,
                 .radius = Range{0.02, 0.02},
                 .mass = Range{1e-3, 1e-3},
                 .speed = Range{30, 30},
                 .region = Region{{0, 25}, {15, 35}},
                 .kind = "gas"};
  World world =
      World::create({.box = Box{15, 60},
                     .restitution = 0.2,
                     .gravity = {0, -gravity},
                     .fill = {{.count = 150, .radius = Range{0.4, 0.5}, .region = Region{{0, 0}, {15, 22}}}, gas},
                     .segments = {lid},
                     .contacts = {{.between = {"gas", "*"}, .restitution = 1}}})
          .value();
  world.record_collisions(true);
  int hits = 0;
  for (int frame = 1; frame <= 1500; ++frame) {
    world.advance_to(frame / 500.0).value();
    const std::vector<KindReport> reports = world.kind_reports();
    const double impulse = std::ranges::find(reports, "lid", &KindReport::kind)->impulse.y;
    ASSERT_NEAR(world.obstacles()[0].velocity.y, impulse / mass - gravity * world.time(), slack) << world.time();
    for (const Collision& hit : world.take_collisions()) {
      if (hit.a < 150 || hit.b_is != Party::segment) continue;
      ++hits;
      ASSERT_NEAR(hit.a_after.y - hit.b_after.y, hit.b_before.y - hit.a_before.y, slack) << hit.time;
    }
  }
  EXPECT_GT(hits, 100);
}

TEST(FreeObstacles, APileUnderALidForgetsABlowWhenItSleeps) {
  for (const auto& [mass, restitution] : {std::pair{1.0, 0.0}, {100, 0}, {100, 0.3}}) {
    Segment lid = lid_at(1, 4, mass);
    lid.kind = "lid";
    World world = World::create({.box = Box{4, 50},
                                 .restitution = restitution,
                                 .gravity = {0, -10},
                                 .discs = {{2, 0.5, 0, 0, 0.5}},
                                 .segments = {lid}})
                      .value();
    world.advance_to(2).value();
    const DiscId ball = world.add({1, 1.3, 0, -5, 0.2, 0.1}).value();
    ASSERT_TRUE(world.advance_to_next_collision(3).value());
    world.remove(ball).value();
    world.advance_to(8).value();
    EXPECT_NEAR(force_on(world, "lid"), 10 * mass, 1e-6 * mass) << mass << ", " << restitution;
  }
}

TEST(FreeObstacles, ALiftThatMeetsItsLimitTakesAllTheMomentumOfItsLoad) {
  constexpr double count = 100;
  constexpr double speed = 3;
  Scene scene{.box = Box{12, 80},
              .restitution = 0.3,
              .gravity = {0, -10},
              .fill = {{.count = 100, .radius = Range{0.4, 0.5}, .region = Region{{0, 10}, {12, 26}}}},
              .segments = {{.from = {0, 10}, .to = {12, 10}}}};
  World settled = World::create(scene).value();
  settled.advance_to(6).value();
  scene.fill.clear();
  scene.discs = settled.discs();
  for (Disc& disc : scene.discs) disc = {disc.x, disc.y, 0, -speed, disc.radius, disc.mass};
  for (const double mass : {1.0, 5.0, 100.0}) {
    Segment& lift = scene.segments[0] = lid_at(10, 12, mass);
    lift.kind = "lift";
    lift.velocity = {0, -speed};
    lift.force = 10 * (count + mass);
    lift.limits = Range{-3, 3};
    World world = World::create(scene).value();
    world.advance_to(1.5).value();
    double borne = 0;
    for (const KindReport& report : world.kind_reports()) borne -= report.impulse.y;
    // The books lead by up to half a tick of the weight.
    EXPECT_NEAR(borne - world.momentum().y, count * (speed + 10 * 1.5), count * 0.1) << mass;
  }
}

TEST(FreeObstacles, ARoughPileUnderAHingedLidComesToRest) {
  const Segment lid{.from = {0, 5.8},
                    .to = {13.5, 5.8},
                    .pivot = Vec2{0, 5.8},
                    .inertia = 500,
                    .torque = -2000,
                    .limits = Range{-1.2, 0.5}};
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    World world =
        World::create(
            {.box = Box{4, 80},
             .restitution = 0.7,
             .gravity = {0, -10},
             .fill = {{.count = 10, .radius = Range{0.4, 0.5}, .region = Region{{0, 0}, {4, 5.5}}, .seed = seed}},
             .segments = {lid},
             .friction = 0.5,
             .rolling_friction = 0.05})
            .value();
    world.advance_to(30).value();
    EXPECT_EQ(world.kinetic_energy(), 0) << seed;
    EXPECT_EQ(world.obstacles()[0].angular_velocity, 0) << seed;
  }
}

TEST(FreeObstacles, ALidFallsWhenTheBallUnderItIsTakenAway) {
  World world = World::create({.box = Box{2, 6},
                               .restitution = 0,
                               .gravity = {0, -10},
                               .discs = {{1, 0.5, 0, 0, 0.5}},
                               .segments = {lid_at(2, 2, 5)}})
                    .value();
  world.advance_to(5).value();
  EXPECT_EQ(world.kinetic_energy(), 0);
  EXPECT_EQ(world.obstacles()[0].velocity.y, 0);
  world.remove(0).value();
  world.advance_to(5.4).value();
  EXPECT_NEAR(world.obstacles()[0].offset.y, -1.8, 1e-3);
}

TEST(FreeObstacles, ATrapdoorHoldsUntilItsLoadPassesItsForce) {
  const auto sinking = [](double load) {
    Segment door = lid_at(5, 2, 1);
    door.force = 40;
    door.limits = Range{-4, 0};
    World world =
        World::create({.restitution = 0, .gravity = {0, -10}, .discs = {{1, 5.5, 0, 0, 0.5, load}}, .segments = {door}})
            .value();
    world.advance_to(1).value();
    return -world.obstacles()[0].offset.y;
  };
  EXPECT_EQ(sinking(2.9), 0);
  EXPECT_NEAR(sinking(4), 1, 1e-3);  // (50 - 40) / 5 / 2.
}

TEST(FreeObstacles, AHotPistonOfAnyMassBringsAGasToItsTemperature) {
  for (const double mass : {0.1, 1.0, 30.0}) {
    Segment lid = lid_at(10, 10, mass);
    lid.kind = "lid";
    lid.force = -5;
    World world =
        World::create(
            {.box = Box{10, 1000},
             .fill = {{.count = 50, .radius = Range{0.1}, .temperature = 2, .region = Region{{0, 0}, {10, 10}}}},
             .segments = {lid},
             .contacts = {{.between = {"*", "lid"}, .temperature = 1}}})
            .value();
    double sum = 0;
    for (int look = 0; look < 200; ++look) {
      world.advance_to(300 + 10 * look).value();
      sum += world.kinetic_energy() / 50;
    }
    EXPECT_NEAR(sum / 200, 1, 0.08) << "mass " << mass;
  }
}

TEST(FreeObstacles, ARoughRingGainsNothingFromTheCrushOfADiscInIt) {
  World world = World::create({.gravity = {0, -10},
                               .discs = {{0.3, -4, 0, 0, 0.7}},
                               .segments = {{.from = {-2, -2.5}, .to = {2, -2.2}, .velocity = {0, -1}}},
                               .friction = 0.5,
                               .arcs = {{.radius = 5, .inertia = 1000}}})
                    .value();
  world.advance_to(2).value();
  EXPECT_LE(world.energy_drift(), 0);
}

TEST(FreeObstacles, DiscsOnALiftReportItsSpeed) {
  Segment lift = lid_at(0, 4, 3);
  lift.force = 55;
  World world = World::create({.restitution = 0,
                               .gravity = {0, -10},
                               .discs = {{1, 0.5, 0, 0, 0.5}, {3, 0.5, 0, 0, 0.5}},
                               .segments = {lift}})
                    .value();
  for (const double time : {1.0, 2.003, 5.0}) {
    world.advance_to(time).value();
    EXPECT_NEAR(world.discs()[0].vy, time, 1e-3);
  }
}

TEST(FreeObstacles, TheWaitForRestSeesALidLand) {
  World world = World::create({.box = Box{2, 30},
                               .restitution = 0,
                               .gravity = {0, -10},
                               .discs = {{1, 0.5, 0, 0, 0.5}},
                               .segments = {lid_at(21, 2, 5)}})
                    .value();
  world.advance_to_rest().value();
  EXPECT_NEAR(world.obstacles()[0].offset.y, -20, 1e-3);
}

TEST(FreeObstacles, AGasAndItsPistonKeepTheirEnergyThroughAChangeOfGravity) {
  World world =
      World::create(
          {.box = Box{20, 200},
           .gravity = {0, -1},
           .fill = {{.count = 100, .radius = Range{0.3}, .temperature = 50, .region = Region{{0, 0}, {20, 20}}}},
           .segments = {lid_at(21, 20, 100)}})
          .value();
  world.advance_to(30).value();
  world.change({.gravity = Vec2{0, -2}}).value();
  world.steer("lid", {0, 3}).value();
  world.advance_to(60).value();
  EXPECT_EQ(world.counts().approximated_collisions, 0);
  EXPECT_NEAR(world.energy_drift(), 0, 1e-12);
}

}  // namespace
}  // namespace carom::test
