#include <gtest/gtest.h>

#include <cmath>

#include "core/random_scenes.hpp"
#include "core/same_world.hpp"
#include "core/world/world_state.hpp"

namespace carom::test {
namespace {

TEST(Edits, AnAddIsRefusedExactlyWhenItWouldOverlap) {
  for (unsigned seed = 0; seed < seeds(20); ++seed) {
    Dice dice(seed);
    const Scene scene{.box = Box{12, 9, Boundary::periodic, Boundary::periodic}};
    World world = World::create(scene).value();
    for (int tries = 0; tries < 150; ++tries) {
      const Disc disc = random_disc(dice, scene);
      const bool overlaps = std::ranges::any_of(world.discs(), [&](const Disc& other) {
        return std::hypot(std::remainder(other.x - disc.x, 12), std::remainder(other.y - disc.y, 9)) <
               other.radius + disc.radius;
      });
      ASSERT_EQ(!world.add(disc), overlaps) << "seed " << seed;
      world.advance_to(world.time() + 0.05).value();
    }
    EXPECT_LT(std::abs(world.energy_drift()), 1e-13);
  }
}

TEST(Edits, ARefusalNamesTheCauseAndLeavesTheFutureAsItWas) {
  Scene scene = gas(50, 0.2, Boundary::wall);
  scene.pegs = {{7, 7, 1}};
  World world = recording(scene);
  World untouched = recording(scene);
  world.advance_to(1).value();
  const Disc other = *world.disc(4);
  const auto says = [](const Result<void>& result, const std::string& words) {
    return !result && result.error().message.find(words) != std::string::npos;
  };
  EXPECT_TRUE(says(world.move(3, {other.x, other.y}), "disc 3 overlaps disc 4"));
  EXPECT_TRUE(says(world.move(3, {7, 7}), "peg 0"));
  EXPECT_TRUE(says(world.move(3, {-5, 7}), "outside the box"));
  EXPECT_TRUE(says(world.resize(3, 100), "wider than the box"));
  EXPECT_TRUE(says(world.resize(3, -1), "radius"));
  EXPECT_TRUE(says(world.redirect(3, {NAN, 0}), "velocity"));
  EXPECT_TRUE(says(world.remove(50), "no disc 50"));
  EXPECT_TRUE(says(world.resize_box(5, 5), "outside the box"));
  EXPECT_TRUE(says(world.advance_to(0.5), "past"));
  EXPECT_TRUE(says(world.advance_to(NAN), "number"));
  for (World* each : {&world, &untouched}) each->advance_to(20).value();
  EXPECT_TRUE(same_world(world, untouched));
}

TEST(Edits, IdsOutliveTheRemovalOfOthersAndMemoryDoesNotGrow) {
  World world = recording({.discs = {{0, 5, 0, 0, 1, 3}}});
  for (int i = 0; i < 1000; ++i) world.remove(world.add({0, 0, 0, 0, 1, 1}).value()).value();
  const DiscId last = world.add({0, 0, 0, 1, 1, 3}).value();
  EXPECT_EQ(world.ids(), (std::vector<DiscId>{0, 1001}));
  EXPECT_FALSE(world.disc(500));
  EXPECT_LT(state_of(world).engine.system.bodies.size(), 40);
  world.advance_to(4).value();
  EXPECT_EQ(world.take_collisions().at(0).b, last);
  EXPECT_EQ(world.disc(0), (Disc{0, 6, 0, 1, 1, 3}));
}

TEST(Edits, PendingCollisionsFollowAnEdit) {
  World world = World::create({.discs = {{0, 0, 1, 0, 1, 1}, {5, 0, 0, 0, 1, 1}, {9, 0, 0, 0, 1, 1}}}).value();
  world.advance_to(1).value();
  world.remove(1).value();
  world.resize(2, 2).value();
  world.advance_to_next_collision(100).value();
  EXPECT_EQ(world.time(), 6);
}

}  // namespace
}  // namespace carom::test
