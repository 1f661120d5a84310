#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "core/random_scenes.hpp"
#include "core/same_world.hpp"

namespace carom::test {
namespace {

TEST(Galperin, CountsTheDigitsOfPi) {
  double mass = 1;
  for (const std::uint64_t digits : {3, 31, 314, 3141, 31415, 314159}) {
    World world =
        World::create({.discs = {{2, 0, 0, 0, 0.5, 1}, {4, 0, -1, 0, 0.5, mass}}, .segments = {{{0, -5}, {0, 5}}}})
            .value();
    world.advance_to(1e9).value();
    EXPECT_EQ(world.counts().collisions + world.counts().obstacle_collisions, digits);
    mass *= 100;
  }
}

TEST(Points, NeverLeakOutOfAPolygonEvenThroughItsCorners) {
  Scene scene;
  constexpr int sides = 7;
  const auto corner = [](int i) {
    const double angle = 2 * std::numbers::pi * (i % sides) / sides;
    return Vec2{std::cos(angle), std::sin(angle)};
  };
  for (int i = 0; i < sides; ++i) {
    scene.segments.push_back({corner(i), corner(i + 1)});
    scene.discs.push_back({0, 0, corner(i).x, corner(i).y, 0, 1});
    scene.discs.push_back({0, 0, corner(i).x + 0.1 * i, 0.3, 0, 1});
  }
  World world = World::create(scene).value();
  world.advance_to(10'000).value();
  for (const Disc& disc : world.discs()) EXPECT_LE(std::hypot(disc.x, disc.y), 1);
  EXPECT_EQ(world.counts().collisions, 0);
  EXPECT_LT(std::abs(world.energy_drift()), 1e-12);
}

TEST(Points, ManyCanStartOnOneSpot) {
  Scene scene{.box = Box{1, 1}, .discs = {{0.2, 0.2, 0, 0, 0.1, 1e9}}};
  for (int i = 0; i < 20'000; ++i) scene.discs.push_back({0.5, 0.5, -1, -1 + 1e-9 * i, 0, 1});
  World world = World::create(scene).value();
  world.advance_to(0.01).value();
  EXPECT_EQ(world.counts().collisions, 0);
}

TEST(OpenPlane, ReachesTheEndOfTimeAtOnce) {
  Scene scene{.discs = {{-5, 0, -1, 0.5, 0.5, 1}},
              .fill = {{.count = 300, .radius = 0.5, .region = Region{{0, 0}, {30, 30}}}}};
  World world = World::create(scene).value();
  world.advance_to(1e40).value();
  EXPECT_EQ(world.disc(0)->x, -1e40);
}

TEST(PeriodicBox, TwoDiscsMeetOnBothSidesOfOneBarelyWiderThanThey) {
  World world = World::create({.box = Box{2.5, 1.5, Boundary::periodic, Boundary::periodic},
                               .discs = {{0.5, 0.5, 1, 0, 0.5, 1}, {1.75, 0.5, -1, 0, 0.5, 1}}})
                    .value();
  world.advance_to(10).value();
  EXPECT_EQ(world.counts().collisions, 40);
}

TEST(PeriodicBox, ADiscStrikesBothImagesOfAnotherAtOnce) {
  World world = World::create({.box = Box{1.5, 10, Boundary::periodic, Boundary::wall},
                               .discs = {{0.25, 2, 0, 1, 0.5, 1}, {1, 5, 0, 0, 0.5, 1}}})
                    .value();
  world.advance_to(4).value();
  EXPECT_GE(world.counts().collisions, 2);
  EXPECT_LT(world.deepest_overlap(), 1e-9);
}

TEST(PeriodicBox, AChannelWithAPegRunsForLong) {
  World world = World::create({.box = Box{1, 1, Boundary::periodic, Boundary::wall},
                               .discs = {{0.1, 0.1, 0.8, 0.6, 0, 1}},
                               .pegs = {{0.5, 0.5, 0.25}}})
                    .value();
  world.advance_to(1e5).value();
  // The mean free path in a billiard is pi times its area over its perimeter.
  const double mean_free_path = std::numbers::pi * (1 - std::numbers::pi / 16) / (2 + std::numbers::pi / 2);
  EXPECT_NEAR(1e5 / static_cast<double>(world.counts().obstacle_collisions), mean_free_path, 0.02);
}

TEST(Rack, ATouchingOneComesApartAtAnyRestitution) {
  for (const double restitution : {0.0, 0.1, 0.5, 0.95, 1.0}) {
    Scene scene{.restitution = restitution, .discs = {{3, 10, 10, 0, 0.5, 1}}};
    for (int row = 0; row < 10; ++row) {
      for (int i = 0; i <= row; ++i)
        scene.discs.push_back({20 + row * std::numbers::sqrt3 / 2, 10 + i - row / 2.0, 0, 0, 0.5, 1});
    }
    World world = World::create(scene).value();
    ASSERT_TRUE(world.advance_to(10)) << restitution;
    EXPECT_NEAR(world.momentum().x, 10, 1e-12);
    EXPECT_LT(world.deepest_overlap(), 1e-9);
  }
}

TEST(Ties, AWholeLatticeCollidesAtOneInstant) {
  Scene scene{.box = Box{160, 160, Boundary::periodic, Boundary::periodic}};
  for (int row = 0; row < 80; ++row) {
    for (int column = 0; column < 80; ++column)
      scene.discs.push_back({2.0 * column, 2.0 * row, column % 2 == 0 ? 1.0 : -1.0, 0, 0.5, 1});
  }
  World world = recording(scene);
  world.advance_to(2).value();
  const std::vector<Collision> records = world.take_collisions();
  EXPECT_EQ(records.size(), 6400);
  EXPECT_TRUE(std::ranges::is_sorted(records, {}, [](const Collision& hit) { return std::pair(hit.time, hit.a); }));
}

TEST(Jam, EndsWithAMessageAndLeavesTheWorldUsable) {
  World world = World::create({.box = Box{1, 10}, .discs = {{0.5, 5, 1, 1, 0.5, 1}}}).value();
  const Result<void> jammed = world.advance_to(1);
  ASSERT_FALSE(jammed);
  EXPECT_EQ(jammed.error().kind, ErrorKind::stuck);
  ASSERT_TRUE(world.resize(0, 0.4));
  EXPECT_TRUE(world.advance_to(1));
}

TEST(Overlap, WhenAllowedDiscsPartAndStayApart) {
  Scene scene{.box = Box{20, 20},
              .discs = {{10, 10, 1, 0, 1, 1}, {10, 10, -1, 0, 1, 1}, {11, 10.5, -1, 0, 1, 1}, {0.5, 3, -1, 0, 1, 1}}};
  const Result<World> refused = World::create(scene);
  ASSERT_FALSE(refused);
  EXPECT_EQ(refused.error().message, "disc 0 overlaps disc 1 by 100% of their contact distance");
  scene.allow_overlap = true;
  World world = World::create(scene).value();
  world.advance_to(50).value();
  EXPECT_LT(world.deepest_overlap(), 1e-9);
}

}  // namespace
}  // namespace carom::test
