#include <gtest/gtest.h>

#include "core/random_scenes.hpp"
#include "core/same_world.hpp"
#include "core/world/world_state.hpp"

namespace carom::test {
namespace {

Scene tiled_scene(Dice& dice) {
  const auto boundary = [&] { return dice.one_in(2) ? Boundary::wall : Boundary::periodic; };
  Scene scene{.restitution = dice.one_in(3) ? dice.between(0.5, 1) : 1};
  if (!dice.one_in(5)) scene.box = Box{40, 30, boundary(), boundary()};
  scene.fill = {
      {.count = 200 + dice.below(400),
       .radius = {0.1, 0.6},
       .mass = {1, 4},
       .temperature = 1,
       .region = Region{{0, 0}, {40, 30}},
       .seed = dice.below(1000)},
      {.count = dice.below(2) * std::size_t{20}, .radius = 0, .speed = 2, .region = Region{{0, 0}, {40, 30}}}};
  if (dice.one_in(2)) {
    scene.segments = {{{5, 3}, {31, 17}}, {{20, 20}, {20, 30}}};
    scene.pegs = {{10, 15, 2}, {39, 1, 1.5}};
  }
  return scene;
}

// The halos are far too thin, so this fails unless the check catches every window that went wrong.
TEST(Tiles, TinyOnesEqualTheSerialEngineOnAnyNumberOfThreads) {
  core::TileStats stats;
  for (unsigned seed = 0; seed < seeds(24); ++seed) {
    Dice dice(seed);
    const Scene scene = tiled_scene(dice);
    World serial = recording(scene);
    World tiled = recording(scene);
    World::State& state = state_of(tiled);
    const Vec2 period = state.engine.system.obstacles.period();
    std::vector<core::Engine> workers(1 + seed % 8);
    for (int window = 0; window < 10; ++window) {
      const core::Tiling tiling{{0, 40, 1 + static_cast<int>(dice.below(5)), period.x > 0},
                                {0, 30, 1 + static_cast<int>(dice.below(4)), period.y > 0},
                                1.21};
      const double until = tiled.time() + dice.scale(0.05, 2);
      state.engine.release();
      run_window(state.engine.system, tiling, dice.scale(1.3, 5), until, workers, stats);
      tiled.advance_to(until).value();  // Has nothing to do unless the window was abandoned.
      serial.advance_to(until).value();
      ASSERT_TRUE(same_world(serial, tiled)) << "seed " << seed << ", window " << window;
    }
  }
  EXPECT_GT(stats.tiles_redone, stats.tiles / 4);
  EXPECT_GT(stats.windows_abandoned, 0);
  EXPECT_LT(stats.windows_abandoned, stats.windows / 2);
}

TEST(Tiles, ACradleAcrossASeamIsLeftToTheSerialEngine) {
  Scene scene{.box = Box{40, 4}, .discs = {{10, 2, 1, 0, 0.5, 1}}};
  for (int i = 0; i < 12; ++i) scene.discs.push_back({12.0 + i, 2, 0, 0, 0.5, 1});
  World world = World::create(scene).value();
  const std::uint64_t before = world.state_hash();
  std::vector<core::Engine> workers(2);
  core::TileStats stats;
  EXPECT_FALSE(run_window(state_of(world).engine.system, {{0, 40, 2}, {0, 4, 1}, 1.01}, 15, 2, workers, stats));
  EXPECT_EQ(world.state_hash(), before);
}

TEST(Tiles, ALargeGasTakesToThemUnaskedWithTheSameResult) {
  const Scene scene = gas(32'000, 0.4, Boundary::periodic);
  World one = recording(scene);
  World three = recording(scene);
  one.set_threads(1);
  three.set_threads(3);
  for (const double time : {0.6, 0.601, 1.5}) {
    one.advance_to(time).value();
    three.advance_to(time).value();
    ASSERT_TRUE(same_world(one, three));
    for (World* world : {&one, &three}) world->redirect(7, {1, 1}).value();
  }
  EXPECT_EQ(state_of(one).scheduler.stats.windows, 0);
  EXPECT_GT(state_of(three).scheduler.stats.windows, state_of(three).scheduler.stats.windows_abandoned);
}

}  // namespace
}  // namespace carom::test
