#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "core/random_scenes.hpp"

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
