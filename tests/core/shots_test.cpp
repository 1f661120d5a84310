#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "carom/billiards.hpp"
#include "core/base/vector_math.hpp"
#include "core/random_scenes.hpp"
#include "core/reference_engine.hpp"
#include "core/same_world.hpp"

namespace carom::test {
namespace {

constexpr double pool_radius = 0.028575;

World pool_table_with(std::initializer_list<Vec2> places) {
  Scene scene = table_scene("pool-9ft").value();
  for (const Vec2 place : places) scene.discs.push_back({place.x, place.y, 0, 0, pool_radius, 0.170097});
  return World::create(scene).value();
}

World racked(const char* table, const Rack& rack) { return World::create(table_scene(table, rack).value()).value(); }

/// Every ball is on the bed or in the mouth of a pocket.
bool all_on_table(const World& world) {
  Vec2 bed;
  for (const Segment& cushion : world.segments()) {
    if (cushion.to.y - cushion.from.y > 0.5) bed.x = cushion.to.x;
    if (cushion.from.x - cushion.to.x > 0.5) bed.y = cushion.to.y;
  }
  return std::ranges::all_of(world.discs(), [&](const Disc& ball) {
    const auto is_near = [&](const Pocket& hole) {
      return norm({ball.x - hole.x, ball.y - hole.y}) < hole.radius + ball.radius;
    };
    return (ball.x >= 0 && ball.y >= 0 && ball.x <= bed.x && ball.y <= bed.y) ||
           std::ranges::any_of(world.pockets(), is_near);
  });
}

TEST(Shots, RandomOnesAllComeToRestWithNoEscapeOverlapOrRiseInEnergy) {
  std::uint64_t pocketed = 0;
  unsigned costly = 0;
  for (unsigned seed = 0; seed < seeds(250); ++seed) {
    Dice dice(seed);
    World world = random_table(dice);
    world.strike(random_strike(dice, world)).value();
    World rested = world;
    ASSERT_TRUE(rested.advance_to_rest()) << "seed " << seed;
    const double rounding = 1e-14 * world.kinetic_energy();
    for (double energy = world.kinetic_energy(); world.time() < rested.time();) {
      world.advance_to_next_collision(std::min(rested.time(), world.time() + dice.scale(1e-3, 1))).value();
      ASSERT_LE(world.kinetic_energy(), energy + rounding) << "seed " << seed << " at " << world.time();
      energy = world.kinetic_energy();
      if (dice.one_in(4)) {
        ASSERT_LT(world.deepest_overlap(), 1e-9) << "seed " << seed << " at " << world.time();
      }
    }
    world.advance_to(rested.time()).value();
    ASSERT_EQ(world.state_hash(), rested.state_hash()) << "seed " << seed;
    ASSERT_EQ(world.kinetic_energy(), 0) << "seed " << seed;
    ASSERT_LT(world.deepest_overlap(), 1e-9) << "seed " << seed;
    ASSERT_TRUE(all_on_table(world)) << "seed " << seed;
    pocketed += world.counts().pocketed;
    costly += world.counts().collisions + world.counts().obstacle_collisions > 10'000 ? 1 : 0;
  }
  EXPECT_GT(pocketed, seeds(250) / 10);
  EXPECT_LE(costly, seeds(250) / 50'000);  // A ball wedged against a cushion rattles for long, but that is rare.
}

TEST(Shots, TheyEqualTheAllPairsReference) {
  for (unsigned seed = 0; seed < seeds(20); ++seed) {
    Dice dice(seed);
    World fast = random_table(dice);
    fast.record_collisions(true);
    fast.strike(random_strike(dice, fast)).value();
    World reference = fast;
    fast.advance_to_rest().value();
    ASSERT_TRUE(advance_all_pairs(reference, fast.time(), 200'000));
    ASSERT_TRUE(same_world(fast, reference)) << "seed " << seed;
  }
}

TEST(Shots, ABallTouchingACushionAndStruckIntoItComesBack) {
  for (const double aim : {-90.0, -60.0, -1.0}) {
    World world = pool_table_with({{0.6, pool_radius}});
    world.record_collisions(true);
    const Shot shot = world.shoot({.speed = 0.4, .aim = aim}).value();
    EXPECT_EQ(shot.collisions.at(0).time, 0);
    EXPECT_GT(shot.collisions.at(0).a_after.y, 0);
    EXPECT_GT(shot.discs.at(0).y, pool_radius);
  }
}

TEST(Shots, AStraightShotIntoARowOfFourSendsTheLastOneOff) {
  constexpr double step = 2 * pool_radius;
  World world = pool_table_with({{0.5, 0.6}, {1, 0.6}, {1 + step, 0.6}, {1 + 2 * step, 0.6}, {1 + 3 * step, 0.6}});
  const Shot shot = world.shoot({.speed = 0.5}).value();
  EXPECT_EQ(shot.first_hit, 1);
  EXPECT_GT(shot.discs[4].x, shot.discs[3].x + 0.3);
  EXPECT_TRUE(std::ranges::is_sorted(shot.discs, {}, &Disc::x));
  for (const Disc& ball : shot.discs) EXPECT_EQ(ball.y, 0.6);
}

TEST(Shots, TwoBallsRollingTheSameWayMeetWhenTheirGapHasClosed) {
  for (const double aim : {0.0, 17.0}) {
    const Vec2 way{std::cos(aim * std::numbers::pi / 180), std::sin(aim * std::numbers::pi / 180)};
    World world = pool_table_with({{0.3, 0.3}, Vec2{0.3, 0.3} + way * 0.3});
    world.strike({0.6, aim, {0, 0.4}, 0}).value();
    world.strike({0.3, aim, {0, 0.4}, 1}).value();
    const double closing = norm(Vec2{world.discs()[0].vx, world.discs()[0].vy}) / 2;
    world.advance_to_next_collision(10).value();
    EXPECT_NEAR(world.time(), (0.3 - 2 * pool_radius) / closing, 1e-12);
    EXPECT_EQ(world.counts().collisions, 1);
  }
}

TEST(Shots, ABallRunsAlongACushionIntoTheCornerButPastTheSidePocket) {
  const Shot shot = pool_table_with({{0.3, pool_radius}}).shoot({.speed = 0.8}).value();
  EXPECT_EQ(shot.pocketed, (std::vector<Pocketing>{{0, 2}}));
}

TEST(Shots, EveryPocketOfEveryTableTakesABallAndRecordsIt) {
  for (const char* table : {"pool-7ft", "pool-8ft", "pool-9ft", "snooker"}) {
    Scene scene = table_scene(table).value();
    const Vec2 centre = scene.style.bed.value_or(Vec2{}) / 2;
    ASSERT_EQ(scene.pockets.size(), 6);
    for (std::uint32_t pocket = 0; pocket < 6; ++pocket) {
      const Vec2 hole{scene.pockets[pocket].x, scene.pockets[pocket].y};
      const Vec2 way{pocket % 3 == 1 ? 0 : std::copysign(1, hole.x - centre.x), std::copysign(1, hole.y - centre.y)};
      const Vec2 start = hole - way * 0.4;
      scene.discs = {{start.x, start.y, way.x, way.y, 0.026, 0.15}};
      World world = recording(scene);
      world.advance_to_rest().value();
      const std::vector<Collision> events = world.take_collisions();
      ASSERT_EQ(events.size(), 1) << table << " " << pocket;
      EXPECT_EQ(events[0].b_is, Party::pocket);
      EXPECT_EQ(events[0].b, pocket);
      EXPECT_EQ(events[0].time, world.time());
      EXPECT_NEAR(norm(events[0].point - hole), scene.pockets[pocket].radius, 1e-12);
      EXPECT_EQ(world.size(), 0);
      EXPECT_EQ(world.counts(), (Counts{.pocketed = 1}));
    }
  }
}

TEST(Shots, ABallPutDownInAPocketDropsAtOnce) {
  World world = pool_table_with({{1, 1}});
  world.move(0, {world.pockets()[1].x, world.pockets()[1].y}).value();
  world.advance_to_rest().value();
  EXPECT_EQ(world.size(), 0);
  EXPECT_EQ(world.time(), 0);
}

TEST(Shots, ABatchEqualsItsShotsOneByOneOnAnyThreads) {
  World world = racked("pool-9ft", {"nine-ball", 1e-4});
  world.record_collisions(true);
  const std::uint64_t before = world.state_hash();
  Dice dice(5);
  std::vector<Strike> strikes(12);
  std::vector<Shot> expected;
  for (Strike& strike : strikes) {
    strike = random_strike(dice, world);
    expected.push_back(World(world).shoot(strike).value());
  }
  for (const unsigned threads : {1, 4}) {
    world.set_threads(threads);
    EXPECT_EQ(world.try_shots(strikes).value(), expected);
  }
  EXPECT_EQ(world.state_hash(), before);
  strikes[7].tip = {0, 0.6};
  EXPECT_TRUE(world.try_shots(strikes).error().message.starts_with("strikes[7]: tip: is a miscue"));
}

/// From each ball to its nearest neighbour, in the first `count` after the cue ball.
std::vector<double> gaps_in(const World& world, std::size_t count) {
  const std::vector<Disc> balls = world.discs();
  std::vector<double> gaps(count, 1);
  for (std::size_t a = 1; a <= count; ++a) {
    for (std::size_t b = 1; b <= count; ++b) {
      const double gap = norm({balls[a].x - balls[b].x, balls[a].y - balls[b].y}) - 2 * balls[a].radius;
      if (a != b) gaps[a - 1] = std::min(gaps[a - 1], gap);
    }
  }
  return gaps;
}

TEST(Racks, TheyTouchOrHaveSeededGaps) {
  for (const auto& [table, game, packed, all] : {std::tuple{"pool-7ft", "eight-ball", 15, 16},
                                                 {"pool-9ft", "nine-ball", 9, 10},
                                                 {"snooker", "snooker", 15, 22}}) {
    const World touching = racked(table, {game});
    const World loose = racked(table, {game, 1e-3, 1});
    EXPECT_EQ(touching.size(), all);
    for (const double gap : gaps_in(touching, packed)) EXPECT_NEAR(gap, 0, 1e-15);
    for (const double gap : gaps_in(loose, packed)) EXPECT_TRUE(gap > 0 && gap < 2e-3) << gap;
    EXPECT_NE(loose.state_hash(), racked(table, {game, 1e-3, 2}).state_hash());
    EXPECT_TRUE(all_on_table(racked(table, {game, 0.01})));
  }
}

TEST(Racks, TheMoneyBallIsInTheMiddle) {
  for (const auto& [game, ball] : {std::pair{"eight-ball", 8}, {"nine-ball", 9}}) {
    const std::vector<Disc> balls = racked("pool-9ft", {game}).discs();
    EXPECT_NEAR(balls[1].x, 2.54 * 0.75, 1e-15);
    EXPECT_NEAR(balls[ball].x, balls[1].x + 2 * std::numbers::sqrt3 * pool_radius, 1e-15);
    EXPECT_NEAR(balls[ball].y, 1.27 / 2, 1e-15);
  }
}

}  // namespace
}  // namespace carom::test
