#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "carom/checkpoint.hpp"
#include "core/random_scenes.hpp"
#include "core/state/pressure_sums.hpp"

namespace carom::test {
namespace {

// Li, Nishikawa, Hoellmer, Maggs and Krauth (2022): P d²/kT = 6.901074(71).
TEST(Pressure, SeventyTwoDiscsGiveThePublishedValue) {
  World world = World::create(gas(72, 0.65, Boundary::periodic)).value();
  world.advance_to(100).value();
  world.restart_averages();
  world.advance_to(2000).value();
  const Estimate z = world.pressure()->compressibility;
  const double density = 4 * 0.65 / std::numbers::pi;
  EXPECT_NEAR(z.value * density, 6.901074, 3 * z.error * density);
  EXPECT_LT(z.error / z.value, 0.002);
  EXPECT_NEAR(world.temperature(), 1, 1e-12);
  EXPECT_NEAR(world.pressure()->virial.value, z.value * density, 1e-9);
}

TEST(Pressure, WallsBearWhatTheVirialSays) {
  World world = World::create(gas(100, 0.3, Boundary::wall)).value();
  world.advance_to(500).value();
  const double side = world.box()->width;
  const Pressure pressure = *world.pressure();
  // The virial theorem, with centres kept half a diameter from each wall.
  EXPECT_NEAR(pressure.on_walls.value * side * (side - 1) / (pressure.virial.value * side * side), 1, 0.005);
}

TEST(Pressure, ACoolingGasIsMeasuredAgainstItsMeanEnergy) {
  // One point that halves its speed at t = 1: the mean of m v² over two units is (1 + 1/4) / 2.
  World world = World::create({.box = Box{2, 2}, .restitution = 0.5, .discs = {{1, 1, 1, 0, 0, 1}}}).value();
  world.advance_to(2).value();
  EXPECT_NEAR(world.pressure()->virial.value, 0.625 / 2 / 4, 1e-9);
}

TEST(Pressure, IsAbsentWithoutABoxOrTime) {
  World open = World::create({.discs = {{0, 0, 1, 0, 1, 1}}}).value();
  open.advance_to(1).value();
  EXPECT_FALSE(open.pressure());
  EXPECT_FALSE(World::create(gas(9, 0.1, Boundary::wall)).value().pressure());
}

TEST(Pressure, IsAbsentUntilSomethingHasBeenMeasured) {
  World world = World::create({.box = Box{10, 10}, .discs = {{2, 5, 1, 0, 1}, {6, 5, 0, 0, 1}}}).value();
  world.advance_to(1).value();
  EXPECT_FALSE(world.pressure());
  world.advance_to(3).value();
  EXPECT_GT(world.pressure()->virial.error, 0);
  EXPECT_TRUE(std::isnan(world.pressure()->on_walls.value));
  world.restart_averages();
  world.advance_to(6).value();
  EXPECT_DOUBLE_EQ(world.pressure()->on_walls.value, 2.0 / 3 / 40);
  EXPECT_TRUE(std::isnan(world.pressure()->virial.error));
}

TEST(Pressure, BehindAPistonIsThatOfTheShorterBox) {
  Scene scene{.box = Box{30, 10}, .fill = {{.count = 40, .radius = 0.3, .temperature = 1.0}}};
  scene.fill[0].region = Region{{0, 0}, {10, 10}};
  scene.segments = {{{10, 0}, {10, 10}}};
  World behind = World::create(scene).value();
  World alone = World::create({.box = Box{10, 10}, .discs = behind.discs()}).value();
  for (World* world : {&behind, &alone}) world->advance_to(1000).value();
  EXPECT_NEAR(behind.pressure()->virial.value / alone.pressure()->virial.value, 1, 0.01);
  EXPECT_NEAR(behind.pressure()->on_walls.value / alone.pressure()->on_walls.value, 1, 0.02);
}

TEST(Pressure, DoesNotDependOnADiscThatIsNeverTouched) {
  const auto pressure_beside = [](const Disc& bystander, bool removed) {
    Scene scene{.box = Box{10, 10}, .restitution = 0.9, .discs = {bystander, {2, 2, 1.1, 0, 1}, {6, 2, -0.3, 0, 1}}};
    World world = World::create(scene).value();
    if (removed) world.remove(0).value();
    world.advance_to(40).value();
    world = parse_checkpoint(to_checkpoint(world, scene)).value().world;
    world.advance_to(80).value();
    return world.pressure().value();
  };
  const Pressure usual = pressure_beside({5, 8}, false);
  for (const double size : {1e6, 1e12, 1e15, 1e16, 1e30, 1e50}) {
    for (const Pressure& p : {pressure_beside({5, 8, 0, 0, 1, size}, false), pressure_beside({5, 8, size, 0}, true)}) {
      EXPECT_NEAR(p.virial.value / usual.virial.value, 1, 1e-8) << size;
      EXPECT_NEAR(p.virial.error / usual.virial.error, 1, 1e-7) << size;
      EXPECT_NEAR(p.on_walls.value / usual.on_walls.value, 1, 1e-8) << size;
    }
  }
}

TEST(Pressure, TermsFarAboveTheScalesDoNotSaturate) {
  core::PressureSums sums(0, {});
  sums.add_wall_impulse(1, 3e40);
  sums.add_virial(1, -5);
  EXPECT_NEAR(sums.wall_force(2)->value / 1.5e40, 1, 1e-12);
  EXPECT_EQ(sums.virial_rate(2)->value, -2.5);
  sums.add_virial(1, INFINITY);
  EXPECT_FALSE(std::isfinite(sums.virial_rate(2)->value));
}

TEST(Temperature, IsNotLostInTheDriftOfAHeavyDisc) {
  const World world = World::create({.discs = {{0, 0, 1, 0, 1, 1e18}, {0, 5, 3, 0, 1, 1}}}).value();
  EXPECT_NEAR(world.temperature(), 2, 1e-9);
}

TEST(Conservation, DriftUnderGravityDoesNotDependOnTheOrigin) {
  for (const double y : {-1000.0, -10.0, 0.0, 50.0}) {
    Scene scene{.restitution = 0.5, .gravity = {0, -10}, .discs = {{0, y + 9}}, .segments = {{{-5, y}, {5, y}}}};
    World world = World::create(scene).value();
    world.advance_to(1.5).value();
    EXPECT_NEAR(world.energy_drift(), -0.75, 1e-9);
    world.advance_to(100).value();
    EXPECT_NEAR(world.energy_drift(), -1, 1e-3);
  }
}

TEST(Conservation, EnergyAndMomentumHoldToRoundingForUnequalMasses) {
  Scene scene = gas(20, 0.2, Boundary::periodic);
  scene.fill[0].mass = 0.1;
  scene.fill.push_back({.count = 20, .radius = 0.4, .mass = 0.2, .speed = 3});
  World world = World::create(scene).value();
  const Vec2 momentum = world.momentum();
  world.advance_to(3000).value();
  EXPECT_GT(world.counts().collisions, 300'000);
  EXPECT_LT(std::abs(world.energy_drift()), 5e-14);
  EXPECT_NEAR(world.momentum().x, momentum.x, 1e-12);
  EXPECT_NEAR(world.momentum().y, momentum.y, 1e-12);
}

}  // namespace
}  // namespace carom::test
