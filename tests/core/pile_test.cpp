#include <gtest/gtest.h>

#include <cmath>

#include "core/auditor.hpp"
#include "core/force_balance.hpp"
#include "core/pile_scenes.hpp"
#include "core/same_world.hpp"
#include "core/world/world_state.hpp"

namespace carom::test {
namespace {

Scene pit(std::size_t count, double friction) {
  Scene scene{
      .box = Box{12, 40}, .restitution = 0.3, .gravity = {0, -10}, .fill = {{.count = count, .radius = {0.4, 0.5}}}};
  scene.friction = friction;
  scene.rolling_friction = friction / 20;
  return scene;
}

TEST(Piles, ScenesOfRoundNumbersEndSoundlyAndRestInBalance) {
  unsigned rested = 0;
  for (unsigned seed = 0; seed < seeds(200); ++seed) {
    const PileVerdict verdict = check_pile(seed);
    EXPECT_EQ(verdict.fault, "") << "seed " << seed;
    rested += verdict.rested ? 1 : 0;
  }
  EXPECT_GT(rested, seeds(120));
}

TEST(Piles, AKnockDuringAnElasticTradeOfEnergyMakesNone) { EXPECT_EQ(check_pile(422).fault, ""); }

TEST(Piles, RedundantContactsAndGreatRatiosOfMassEndInBalance) {
  for (const unsigned seed : {1149U, 1632U, 1869U, 3186U, 4741U, 6708U, 6841U, 7340U, 7544U, 11070U, 201512U}) {
    EXPECT_EQ(check_pile(seed).fault, "") << "seed " << seed;
  }
}

TEST(Piles, ADiscInASlotOrNeckOfItsOwnWidthGainsNoSpeedAndHoldsNoOtherUp) {
  for (const unsigned seed : {233U, 461U, 100035U, 100064U, 100331U, 101348U}) {
    EXPECT_EQ(check_pile(seed).fault, "") << "seed " << seed;
  }
}

TEST(Piles, ElasticOnesGainNoEnergyWithinATickAndLoseLittleInABlow) {
  for (const unsigned seed : {3278U, 3430U, 6074U, 9110U, 10828U, 11840U, 13942U, 15633U, 15749U, 16454U}) {
    Dice dice(seed);
    const Scene scene = round_number_pile(dice);
    World world = World::create(scene).value();
    const double energy = audited_energy(world, scene);
    double gain = 0;
    for (int step = 1; step <= 3000; ++step) {
      world.advance_to(step * 0.0013).value();
      gain = std::max(gain, audited_energy(world, scene) - energy);
    }
    EXPECT_LE(gain, energy_allowance(scene)) << "seed " << seed;
    EXPECT_LT(energy - audited_energy(world, scene), 0.01 * std::abs(energy)) << "seed " << seed;
  }
}

TEST(Piles, TheCheckOfBalanceRejectsADiscOnASlope) {
  Scene scene{.gravity = {0, -10}, .discs = {{0.3, 0.4, 0, 0, 0.5, 1}}, .segments = {{{-8, 6}, {8, -6}}}};
  EXPECT_GT(worst_imbalance(World::create(scene).value(), scene), 0.4);
  scene.friction = scene.rolling_friction = 0.8;
  EXPECT_LT(worst_imbalance(World::create(scene).value(), scene), 1e-9);
}

TEST(Piles, APitSleepsInBalanceAndItsWeightPressesOnTheWalls) {
  for (const double friction : {0.0, 0.5}) {
    const Scene scene = pit(90, friction);
    World world = World::create(scene).value();
    world.advance_to(40).value();
    EXPECT_EQ(world.kinetic_energy(), 0);
    EXPECT_TRUE(state_of(world).engine.system.pile.members.empty());
    EXPECT_LT(worst_imbalance(world, scene), 0.01);
    world.restart_averages();
    world.advance_to(50).value();
    EXPECT_GT(world.pressure()->on_walls.value * 104, 900);  // The side walls bear some more.
  }
}

TEST(Piles, AFewVeryRoughDiscsThatWedgeComeToRest) {
  for (const std::size_t count : {5U, 7U}) {
    for (std::uint64_t seed = 1; seed <= 130; ++seed) {
      const Region region{{0, 0}, {4, 0.4 * static_cast<double>(count) + 1.5}};
      World world =
          World::create({.box = Box{4, 80},
                         .restitution = 0.4,
                         .gravity = {0, -10},
                         .fill = {{.count = count, .radius = Range{0.4, 0.5}, .region = region, .seed = seed}},
                         .friction = 0.9,
                         .rolling_friction = 0.05})
              .value();
      world.advance_to(30).value();
      EXPECT_EQ(world.kinetic_energy(), 0) << count << " discs, seed " << seed;
    }
  }
}

TEST(Piles, AStackPressesOnTheFloorWithItsWeight) {
  World world = World::create({.box = Box{10, 10},
                               .restitution = 0.5,
                               .gravity = {0, -10},
                               .discs = {{5, 0.5, 0, 0, 0.5, 1}, {5, 1.6, 0, 0, 0.5, 2}, {5, 2.7, 0, 0, 0.5, 3}}})
                    .value();
  world.advance_to(10).value();
  world.restart_averages();
  world.advance_to(20).value();
  EXPECT_NEAR(world.pressure()->on_walls.value * 40, 60, 0.1);
}

TEST(Piles, ThePortableAndAvx2SolversAgree) {
  for (const double friction : {0.0, 0.5}) {
    World native = recording(pit(200, friction));
    World portable = native;
    state_of(portable).engine.portable = true;
    for (World* world : {&native, &portable}) world->advance_to(4).value();
    EXPECT_TRUE(state_of(native).engine.system.pile.in_use);
    EXPECT_TRUE(same_world(native, portable));
  }
}

TEST(Piles, DiscsThatStartOverlappedAndAtRestPartGently) {
  Scene scene{.box = Box{20, 20}, .allow_overlap = true};
  for (int i = 0; i < 12; ++i) scene.discs.push_back({10 + 0.1 * (i % 4), 10 + 0.07 * i, 0, 0, 0.5, 1});
  World world = World::create(scene).value();
  world.advance_to(100).value();
  EXPECT_LT(audited_overlap(world), 1e-9);
  EXPECT_EQ(world.kinetic_energy(), 0);
}

TEST(Piles, ABurstFromOneSpotCanBeInterruptedAtOnce) {
  Scene scene{.box = Box{60, 60}, .restitution = 0.5, .gravity = {0, -10}, .allow_overlap = true};
  Dice dice(1);
  for (int i = 0; i < 200; ++i) scene.discs.push_back({30, 30, dice.between(-5, 5), dice.between(-5, 5), 0.5, 1});
  World world = World::create(scene).value();
  world.advance_to(100, [](double) { return false; }).value();
  EXPECT_LT(world.time(), 1);
  EXPECT_LT(world.counts().collisions, 20'000);
}

TEST(Friction, ASkiddingDiscEndsRollingAtTwoThirdsOfItsSpeed) {
  Scene scene{.box = Box{100, 5}, .restitution = 0.5, .gravity = {0, -10}, .discs = {{1, 0.5, 3, 0, 0.5, 1}}};
  scene.friction = 0.3;
  World world = World::create(scene).value();
  world.advance_to(2).value();
  EXPECT_NEAR(world.disc(0)->vx, 2, 1e-9);
  EXPECT_NEAR(world.spins()[0].z, -4, 1e-9);
  const double angle = world.angles()[0];
  world.advance_to(3).value();
  EXPECT_NEAR(world.angles()[0] - angle, -4, 1e-9);
}

TEST(Friction, RollingFrictionStopsADiscWhereItsWorkSays) {
  // It slows at 2/3 of 0.03 g, so it stops after 2² / (2 × 0.2).
  Scene scene{.box = Box{100, 5}, .restitution = 0.5, .gravity = {0, -10}, .discs = {{1, 0.5, 2, 0, 0.5, 1}}};
  scene.friction = 0.5;
  scene.rolling_friction = 0.03;
  scene.spins = {{0, 0, -4}};
  World world = World::create(scene).value();
  world.advance_to(20).value();
  EXPECT_NEAR(world.disc(0)->x, 11, 0.03);
  EXPECT_EQ(world.kinetic_energy(), 0);
}

TEST(Friction, ARoughGasKeepsItsAngularMomentumExactly) {
  Scene scene{.fill = {{.count = 100, .radius = {0.3, 0.6}, .speed = 1, .region = Region{{0, 0}, {14, 14}}}}};
  scene.friction = 0.4;
  World world = World::create(scene).value();
  const auto angular_momentum = [&] {
    double sum = 0;
    for (const DiscId id : world.ids()) {
      const Disc d = *world.disc(id);
      sum += d.mass * (d.x * d.vy - d.y * d.vx + d.radius * d.radius / 2 * world.spins()[id].z);
    }
    return sum;
  };
  const double before = angular_momentum();
  world.advance_to(20).value();
  EXPECT_GT(world.counts().collisions, 100);
  EXPECT_EQ(world.counts().approximated_collisions, 0);
  EXPECT_NEAR(angular_momentum(), before, 1e-9);
  EXPECT_LT(world.energy_drift(), -0.05);
}

TEST(Jam, AnInelasticOneGoesOnWithoutWeightAndOnCloth) {
  for (const bool cloth : {false, true}) {
    Scene scene{.box = Box{3, 40}, .restitution = 0.5};
    for (int i = 0; i < 3; ++i) scene.discs.push_back({0.5 + i, 5, i == 0 ? 1.0 : 0, 1, 0.5, 1});
    if (cloth) scene.cloth = Cloth{};
    World world = World::create(scene).value();
    ASSERT_TRUE(world.advance_to(3));
    EXPECT_GT(world.disc(1)->y, 6);
    EXPECT_LT(audited_overlap(world), 1e-9);
  }
}

TEST(Jam, AnElasticOneNamesItsDiscs) {
  World world =
      World::create({.box = Box{2, 9}, .discs = {{1, 1, 0, 0, 0.5, 1}, {0.5, 5, 1, 0, 0.5, 1}, {1.5, 5, 0, 0, 0.5, 1}}})
          .value();
  const Result<void> jammed = world.advance_to(1);
  ASSERT_FALSE(jammed);
  EXPECT_NE(jammed.error().message.find("Discs 1 and 2 are jammed"), std::string::npos) << jammed.error().message;
}

}  // namespace
}  // namespace carom::test
