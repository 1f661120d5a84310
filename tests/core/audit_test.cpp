#include <gtest/gtest.h>

#include "core/auditor.hpp"
#include "core/random_scenes.hpp"
#include "core/same_world.hpp"

namespace carom::test {
namespace {

/// Advances by up to 300 collisions, and stops before the first that is approximated.
std::vector<Collision> run_while_exact(World& world, double until) {
  for (int step = 0; step < 300 && world.time() < until; ++step) {
    World next = world;
    next.advance_to_next_collision(until).value();
    if (next.counts().approximated_collisions > 0) break;
    world = next;
  }
  return world.take_collisions();
}

TEST(Audit, EveryCollisionOfARandomSceneObeysMechanics) {
  std::size_t audited = 0;
  for (unsigned seed = 0; seed < seeds(200); ++seed) {
    Dice dice(seed);
    Scene scene = random_scene(dice, 30, seed % 2 == 1);
    if (seed % 2 == 1) {
      // A disc that starts on a surface, or lands dead on one, would slide along it.
      for (Disc& disc : scene.discs) disc.radius *= 0.93;
      scene.restitution = std::max(scene.restitution, 0.3);
      scene.wall_restitution = std::max(scene.wall_restitution.value_or(1), 0.3);
    }
    World world = recording(scene);
    const std::vector<Collision> records = run_while_exact(world, 4);
    ASSERT_TRUE(audit_flights(scene, records, world)) << "seed " << seed;
    ASSERT_LT(audited_overlap(world), 1e-9) << "seed " << seed;
    audited += records.size();
  }
  EXPECT_GT(audited, seeds(200) * 30);
}

TEST(Audit, TheAuditorFindsAWrongTimeAWrongImpulseAMissingCollisionAndAnOverlap) {
  const Scene scene{.box = Box{10, 10}, .discs = {{2, 5, 1, 0, 0.5, 1}, {5, 5.3, -1, 0, 0.5, 3}}};
  World world = recording(scene);
  const std::vector<Collision> records = run_while_exact(world, 20);
  ASSERT_TRUE(audit_flights(scene, records, world));

  std::vector<Collision> wrong = records;
  wrong[0].time += 1e-8;
  EXPECT_FALSE(audit_flights(scene, wrong, world));
  wrong = records;
  wrong[0].impulse *= 1 + 1e-9;
  EXPECT_FALSE(audit_flights(scene, wrong, world));
  wrong = records;
  wrong.pop_back();
  EXPECT_FALSE(audit_flights(scene, wrong, world));

  const Scene overlapped{.discs = {{0, 0, 0, 0, 1, 1}, {1.5, 0, 0, 0, 1, 1}}, .allow_overlap = true};
  EXPECT_EQ(audited_overlap(World::create(overlapped).value()), 0.25);
}

}  // namespace
}  // namespace carom::test
