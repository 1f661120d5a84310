#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "core/contact/cloth_response.hpp"
#include "core/motion/cloth_phases.hpp"
#include "core/motion/cue.hpp"
#include "core/random_scenes.hpp"
#include "core/same_world.hpp"

namespace carom::test {
namespace {

constexpr double ball_radius = 0.028575;
constexpr double degrees = 180 / std::numbers::pi;

Disc pool_ball(double x, double y, double vx = 0, double vy = 0) { return {x, y, vx, vy, ball_radius, 0.17}; }
Scene on_cloth(std::vector<Disc> balls, std::vector<Spin> spins = {}) {
  return {.discs = std::move(balls), .cloth = Cloth{}, .spins = std::move(spins)};
}
Vec2 velocity_of(const Disc& disc) { return {disc.vx, disc.vy}; }
double heading(Vec2 way) { return std::atan2(way.y, way.x) * degrees; }

TEST(Cloth, ABallWithoutSpinSlidesThenRollsAtFiveSevenths) {
  World world = World::create(on_cloth({pool_ball(0, 0, 2)})).value();
  world.advance_to(2 * 2 / (7 * 0.2 * 9.81)).value();
  EXPECT_NEAR(world.discs()[0].x, 0.499282282, 1e-9);
  EXPECT_NEAR(world.discs()[0].vx, 2.0 * 5 / 7, 1e-14);
  EXPECT_NEAR(world.spins()[0].y * ball_radius, 2.0 * 5 / 7, 1e-14);
  EXPECT_NEAR(world.kinetic_energy(), 0.17 * 2 * 5 / 7, 1e-14);
  world.advance_to_rest().value();
  EXPECT_NEAR(world.discs()[0].x, 10.900996484, 1e-9);
  EXPECT_NEAR(world.time(), 14.853647881, 1e-9);
  EXPECT_EQ(world.kinetic_energy(), 0);
}

TEST(Cloth, SpinAboutZFallsAtOneRateInEveryPhase) {
  const double rate = 5 * 0.0127 * 9.81 / (2 * ball_radius);
  World world = World::create(on_cloth({pool_ball(0, 0, 0.3)}, {{0, 0, -60}})).value();
  for (const double time : {0.02, 1.0, 4.0}) {  // Sliding, rolling, in place.
    world.advance_to(time).value();
    EXPECT_NEAR(world.spins()[0].z, -60 + rate * time, 1e-12);
  }
  EXPECT_EQ(world.discs()[0].vx, 0);
  world.advance_to_rest().value();
  EXPECT_NEAR(world.time(), 60 / rate, 1e-12);
  EXPECT_EQ(world.spins()[0], Spin{});
}

TEST(Cloth, ARollingHalfBallHitDeflectsTheCueBallBy33Degrees) {
  const Disc object = pool_ball(std::numbers::sqrt3 * ball_radius, ball_radius);
  World world = World::create(on_cloth({pool_ball(0, 0, 1), object}, {{0, 1 / ball_radius, 0}})).value();
  world.advance_to(1).value();
  EXPECT_NEAR(heading(velocity_of(world.discs()[0])), -33.6705, 5e-5);
}

TEST(Cloth, AStunShotPartsEqualBallsAtRightAngles) {
  for (const double cut : {5.0, 30.0, 70.0}) {
    const Vec2 object = core::direction_at(cut) * (2 * ball_radius);
    World world = World::create(on_cloth({pool_ball(0, 0, 1), pool_ball(object.x, object.y)})).value();
    world.advance_to_rest().value();
    const std::vector<Disc> balls = world.discs();
    EXPECT_NEAR(heading(Vec2{balls[1].x, balls[1].y} - object) - heading({balls[0].x, balls[0].y}), 90, 1e-6);
  }
}

TEST(Cloth, AStrikeTwoFifthsAboveCentreRollsAtOnce) {
  Scene scene = on_cloth({pool_ball(0, 0)});
  scene.cue_mass = 0.567;
  scene.strike = Strike{.speed = 1, .aim = 40, .tip = {0, 0.4}};
  World world = World::create(scene).value();
  const double speed = 2 / (1 + 0.17 / 0.567 + 2.5 * 0.16);
  EXPECT_NEAR(norm(velocity_of(world.discs()[0])), speed, 1e-15);
  EXPECT_NEAR(heading(velocity_of(world.discs()[0])), 40, 1e-13);
  world.advance_to_rest().value();
  EXPECT_NEAR(world.time(), speed / (0.01 * 9.81), 1e-12);
}

TEST(Cloth, DrawComesBackAndFollowGoesOn) {
  const auto cue_ball_after = [](double height) {
    World world = World::create(on_cloth({pool_ball(0, 0), pool_ball(0.2, 0)})).value();
    return world.shoot({.speed = 2, .tip = {0, height}}).value().discs[0].x;
  };
  EXPECT_LT(cue_ball_after(-0.5), 0);
  EXPECT_GT(cue_ball_after(0.5), 1);
}

TEST(Cloth, RightSideSpinThrowsTheObjectBallLeftAndComesOffACushionToTheRight) {
  Scene scene = on_cloth({pool_ball(0, 0), pool_ball(2 * ball_radius, 0)});
  scene.ball_friction = 0.05;
  const Strike right_side{.speed = 1, .tip = {0.5, 0}};
  const Disc thrown = World::create(scene).value().shoot(right_side).value().discs[1];
  EXPECT_NEAR(thrown.y / (thrown.x - 2 * ball_radius), 0.05, 1e-9);

  scene.discs.pop_back();
  scene.segments = {{{0.3, -1}, {0.3, 1}}};
  scene.cushion_friction = 0.2;
  EXPECT_LT(World::create(scene).value().shoot(right_side).value().discs[0].y, -0.1);
}

TEST(Cloth, AMiscueIsRefusedAndChangesNothing) {
  World world = World::create(on_cloth({pool_ball(0, 0)})).value();
  const std::uint64_t before = world.state_hash();
  const Result<void> struck = world.strike({.speed = 1, .tip = {0.4, 0.31}});
  EXPECT_NE(struck.error().message.find("miscue"), std::string::npos);
  EXPECT_FALSE(world.strike({.speed = -1}));
  EXPECT_FALSE(world.strike({.speed = 1, .aim = NAN}));
  EXPECT_FALSE(world.strike({.speed = 1, .ball = 1}));
  EXPECT_FALSE(world.set_spin(0, {NAN, 0, 0}));
  EXPECT_FALSE(world.resize(0, 0));
  EXPECT_EQ(world.state_hash(), before);
  EXPECT_TRUE(world.strike({.speed = 1, .tip = {0.4, 0.3}}));
}

TEST(Cloth, SpinIsInTheHashAndSurvivesEdits) {
  World world = World::create(on_cloth({pool_ball(0, 0)})).value();
  const std::uint64_t still = world.state_hash();
  world.set_spin(0, {1, 2, 3}).value();
  EXPECT_NE(world.state_hash(), still);
  world.move(0, {1, 1}).value();
  EXPECT_EQ(world.spins()[0], (Spin{1, 2, 3}));
}

TEST(Cloth, OnlyBallsOnClothSpinOrComeToRest) {
  World world = World::create({.discs = {pool_ball(0, 0, 1)}}).value();
  EXPECT_FALSE(world.strike({.speed = 1}));
  EXPECT_FALSE(world.set_spin(0, {}));
  EXPECT_FALSE(world.advance_to_rest());
  EXPECT_FALSE(World::create({.discs = {{}}, .spins = {{0, 0, 1}}}));
  EXPECT_FALSE(World::create({.gravity = {0, -1}, .cloth = Cloth{}}));
  EXPECT_FALSE(World::create({.discs = {{.radius = 0}}, .cloth = Cloth{}}));
  EXPECT_FALSE(World::create({.discs = {{.vx = 1}}, .cloth = Cloth{.rolling = 0}}).value().advance_to_rest());
}

TEST(Cloth, TopspinPressedAgainstADeadCushionSpendsItselfThere) {
  Scene scene = on_cloth({pool_ball(0, 0)}, {{0, 100, 0}});
  scene.segments = {{{ball_radius, -1}, {ball_radius, 1}}};
  scene.restitution = 0;
  World world = World::create(scene).value();
  world.advance_to_rest().value();
  EXPECT_NEAR(world.discs()[0].x, 0, 1e-5);
  EXPECT_NEAR(world.time(), 100 * ball_radius / (2.5 * 0.2 * 9.81), 0.01);
  EXPECT_GT(world.counts().approximated_collisions, 0);
}

TEST(Cloth, AimIsExactOnTheAxesAndTrueBetween) {
  EXPECT_EQ(core::direction_at(90), (Vec2{0, 1}));
  EXPECT_EQ(core::direction_at(-180), (Vec2{-1, 0}));
  EXPECT_EQ(core::direction_at(360e6 + 270), (Vec2{0, -1}));
  Dice dice(1);
  for (int i = 0; i < 1000; ++i) {
    const double aim = dice.between(-720, 720);
    const long double angle = aim * std::numbers::pi_v<long double> / 180;
    const Vec2 exact{static_cast<double>(std::cos(angle)), static_cast<double>(std::sin(angle))};
    EXPECT_LT(norm(core::direction_at(aim) - exact), 4e-16) << aim;
  }
}

/// A ball that owns its state.
struct LooseBall {
  explicit LooseBall(Dice& dice)
      : velocity{dice.between(-1, 1), dice.between(-1, 1)},
        spin{dice.between(-3, 3), dice.between(-3, 3), dice.between(-3, 3)},
        radius(dice.scale(0.3, 3)),
        mass(dice.scale(0.1, 10)) {}
  core::Ball view() { return {velocity, spin, radius, mass}; }
  [[nodiscard]] double energy() const { return mass * (dot(velocity, velocity) + core::spin_energy(spin, radius)); }
  /// About an upright axis that lies `lever` from the centre.
  [[nodiscard]] double angular_momentum(Vec2 lever) const {
    return mass * (0.4 * radius * radius * spin.z - cross(lever, velocity));
  }

  Vec2 velocity;
  Spin spin;
  double radius;
  double mass;
};

TEST(ClothResponse, UnequalBallsKeepMomentumAndTheirAngularMomentumAboutTheContact) {
  Dice dice(2);
  for (int i = 0; i < 2000; ++i) {
    LooseBall a(dice);
    LooseBall b(dice);
    Vec2 normal = core::direction_at(dice.between(0, 360));
    if (dot(normal, b.velocity - a.velocity) > 0) normal = -normal;
    const LooseBall old_a = a;
    const LooseBall old_b = b;
    const double restitution = dice.between(0, 1);
    const double friction = dice.scale(0.01, 10);
    core::exchange_with_throw(normal * (a.radius + b.radius), {restitution}, friction, a.view(), b.view());

    const Vec2 impulse = (b.velocity - old_b.velocity) * b.mass;
    EXPECT_LT(norm(impulse + (a.velocity - old_a.velocity) * a.mass), 1e-13);
    EXPECT_LE(std::abs(cross(normal, impulse)), friction * dot(normal, impulse) + 1e-13);
    EXPECT_NEAR(dot(normal, b.velocity - a.velocity), -restitution * dot(normal, old_b.velocity - old_a.velocity),
                1e-12);
    EXPECT_NEAR(a.angular_momentum(normal * a.radius), old_a.angular_momentum(normal * a.radius), 1e-12);
    EXPECT_NEAR(b.angular_momentum(normal * -b.radius), old_b.angular_momentum(normal * -b.radius), 1e-12);
    EXPECT_LE(a.energy() + b.energy(), old_a.energy() + old_b.energy());
  }
}

TEST(ClothResponse, ACushionAlwaysTurnsTheBallAwayAndNeverAddsEnergy) {
  Dice dice(3);
  for (int i = 0; i < 5000; ++i) {
    LooseBall ball(dice);
    Vec2 outward = core::direction_at(dice.between(0, 360)) * dice.scale(0.1, 10);
    if (dot(outward, ball.velocity) > 0) outward = -outward;
    const double before = ball.energy();
    core::rebound_from_cushion(outward, {dice.between(0, 1)}, dice.scale(0.01, 10), dice.between(-0.7, 0.7),
                               ball.view());
    EXPECT_GE(dot(outward, ball.velocity), 0);
    EXPECT_LE(ball.energy(), before);
  }
}

TEST(ClothResponse, ARollingBallLeavesACushionAsHansEquationsSay) {
  // Head on at 1 m/s, the nose at 0.28 radii, so cos = 0.96. It slips throughout, since 1.28 / 3.5 > 0.2 * 1.85 * 0.96.
  Vec2 velocity{1, 0};
  Spin spin{0, 1, 0};
  core::rebound_from_cushion({-1, 0}, {0.85}, 0.2, 0.28, {velocity, spin, 1, 1});
  const double normal_impulse = 1.85 * 0.96;
  EXPECT_NEAR(velocity.x, 1 - normal_impulse * (0.96 + 0.2 * 0.28), 1e-15);
  EXPECT_NEAR(spin.y, 1 - 2.5 * 0.2 * normal_impulse, 1e-15);
}

}  // namespace
}  // namespace carom::test
