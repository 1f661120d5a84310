// A member's flight may differ from its velocity, to keep discs apart. These tests bound what that may do.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "core/auditor.hpp"
#include "core/base/vector_math.hpp"
#include "core/motion/cue.hpp"
#include "core/pile_scenes.hpp"
#include "core/state/tuning.hpp"

namespace carom::test {
namespace {

constexpr double heavy = 10'000;

/// A block of 20 discs over a bowl of straight facets. Every third disc has that mass.
Scene block_over_bowl(int facets, double restitution, double mass) {
  Scene scene{.box = Box{200, 400}, .restitution = restitution, .gravity = {0, -1000}};
  const auto corner = [&](int i) { return Vec2{100, 100} + core::direction_at(180 + 180.0 * i / facets) * 100; };
  for (int i = 0; i < facets; ++i) scene.segments.push_back({corner(i), corner(i + 1)});
  for (int row = 0; row < 4; ++row) {
    for (int column = 0; column < 5; ++column)
      scene.discs.push_back({11.0 + 20 * column + row, 110.0 + 20 * row, 0, 0, 10, scene.discs.size() % 3 ? 1 : mass});
  }
  return scene;
}

TEST(PileFlights, AClumpThatSlidesRoundABowlGainsNoMoreEnergyThanItsSkinsGive) {
  for (const int facets : {8, 10, 12, 14, 16, 24}) {
    for (const double restitution : {0.0, 0.15, 0.3}) {
      for (const double mass : {1.0, 5.0, 10.0}) {
        const Scene scene = block_over_bowl(facets, restitution, mass);
        double lift = 0;
        for (const Disc& disc : scene.discs) lift += disc.mass * 1000 * disc.radius * core::tuning::precise_skin;
        World world = World::create(scene).value();
        double lowest = audited_energy(world, scene);
        double rise = 0;
        for (int step = 1; step <= 200; ++step) {
          world.advance_to(step * 0.01).value();
          const double energy = audited_energy(world, scene);
          lowest = std::min(lowest, energy);
          rise = std::max(rise, energy - lowest);
        }
        EXPECT_LT(rise, lift) << facets << " facets, restitution " << restitution << ", mass " << mass;
      }
    }
  }
}

TEST(PileFlights, HeavyDiscsThatPressLightOnesToAWallHaveNoSpeedTowardsIt) {
  const double noise = core::tuning::most_noise * std::sqrt(1000 * 10);
  for (const std::size_t light : {3U, 6U}) {
    for (const double lean : {0.5, 1.0, 2.0, 4.0}) {
      // The top row's last disc rolls off and pushes the bottom row back, while a fast one crosses the pile.
      Scene scene{.box = Box{900, 400}, .restitution = 0, .gravity = {0, -1000}};
      for (const double y : {10.0, 30.0}) {
        for (std::size_t i = 0; i < light + 3; ++i)
          scene.discs.push_back({10 + 20 * static_cast<double>(i), y, 0, 0, 10, i < light ? 1 : heavy});
      }
      scene.discs.back().x += lean;
      scene.discs.insert(scene.discs.end(), {{10, 50, 0, 0, 10, 1}, {30, 50, 0, 0, 10, 1}, {50, 50, 600, 0, 10, 1}});
      World world = World::create(scene).value();
      double fastest = 0;
      for (int step = 1; step <= 100; ++step) {
        world.advance_to(step * 0.005).value();
        fastest = std::max(fastest, -world.discs()[light].vx);
      }
      EXPECT_LT(fastest, noise) << light << " light discs, lean " << lean;
    }
  }
}

TEST(PileFlights, ALightDiscThatIsSqueezedOutDoesNotMoveAHeavyOneAside) {
  constexpr double interval = 0.002;
  for (const unsigned seed : {566U, 1627U, 3186U, 4273U, 5346U, 10835U}) {
    Dice dice(seed);
    World world = World::create(round_number_pile(dice)).value();
    double jump = 0;  // In radii.
    for (int step = 1; step <= 1000; ++step) {
      const std::vector<Disc> before = world.discs();
      world.advance_to(step * interval).value();
      const std::vector<Disc> after = world.discs();
      for (std::size_t i = 0; i < after.size(); ++i) {
        const Vec2 first{before[i].vx, before[i].vy};
        const Vec2 last{after[i].vx, after[i].vy};
        const bool struck = norm(last - first) > 5 * 1000 * interval;
        if (after[i].mass != heavy || struck) continue;
        const double travel = norm(Vec2{after[i].x - before[i].x, after[i].y - before[i].y});
        jump = std::max(jump, (travel - std::max(norm(first), norm(last)) * interval) / after[i].radius);
      }
    }
    EXPECT_LT(jump, 0.05) << "seed " << seed;
  }
}

TEST(PileFlights, SmoothDiscsPassANeckOfTheirOwnWidth) {
  for (const double restitution : {0.0, 0.3, 0.7}) {
    for (const double offset : {-7.0, -1.0, 0.5, 5.0}) {
      for (const double tilt : {0.0, 300.0}) {
        Scene scene{.box = Box{200, 900}, .restitution = restitution, .gravity = {tilt, -1000}};
        scene.segments = {{{90, 300}, {0, 450}}, {{110, 300}, {200, 450}}};
        for (int i = 0; i < 3; ++i)
          scene.discs.push_back({100 + (i == 1 ? -offset : offset), 360.0 + 30 * i, 0, 0, 10, 1});
        World world = World::create(scene).value();
        world.advance_to(6).value();
        for (const Disc& disc : world.discs()) EXPECT_LT(disc.y, 290) << restitution << ", " << offset << ", " << tilt;
      }
    }
  }
}

TEST(PileFlights, ADiscThatOthersPressOnEntersATubeOfItsOwnWidth) {
  Scene scene{.box = Box{200, 900}, .restitution = 0, .gravity = {0, -1000}};
  scene.polylines = {{.points = {{90, 200}, {90, 300}, {0, 400}}}, {.points = {{110, 200}, {110, 300}, {200, 400}}}};
  scene.discs = {{64, 450, 0, 0, 10, 1}, {60, 480, 0, 0, 10, 1}, {114, 510, 0, 0, 10, 1}};
  World world = World::create(scene).value();
  world.advance_to(3).value();
  EXPECT_LT(world.discs()[0].y, 200);
}

}  // namespace
}  // namespace carom::test
