#include <gtest/gtest.h>

#include <cmath>

#include "core/random_scenes.hpp"
#include "core/same_world.hpp"

namespace carom::test {
namespace {

TEST(Gravity, DISABLED_RandomScenesEndWithNoEscapeOrOverlap) {
  for (unsigned seed = 0; seed < seeds(40); ++seed) {
    Dice dice(seed + 1'000'000);
    const Scene scene = random_scene(dice, 60, true);
    World world = World::create(scene).value();
    for (int second = 1; second <= 10; ++second) {
      const Result<void> run = world.advance_to(second);
      EXPECT_TRUE(run) << "seed " << seed << " at " << world.time();
      EXPECT_LT(world.deepest_overlap(), 1e-9) << "seed " << seed;
      EXPECT_TRUE(std::isfinite(world.energy_drift())) << "seed " << seed;
      if (!run) break;
    }
  }
}

}  // namespace
}  // namespace carom::test
