#include "core/shape/quartic.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <vector>

#include "core/random_scenes.hpp"
#include "core/same_world.hpp"

namespace carom::test {
namespace {

#ifdef __SIZEOF_FLOAT128__
using Quad = __float128;
#else
using Quad = long double;  // Has 113 bits on 64-bit Arm.
#endif
using Polynomial = std::vector<Quad>;  // From the constant up.

Quad value_at(const Polynomial& p, Quad t) {
  Quad sum = 0;
  for (std::size_t i = p.size(); i-- > 0;) sum = sum * t + p[i];
  return sum;
}

/// The points of [0, end] between which p is monotonic, by bisecting its derivative between that one's own.
std::vector<Quad> turning_points(const Polynomial& p, Quad end) {
  if (p.size() <= 2) return {0, end};
  Polynomial slope;
  for (std::size_t i = 1; i < p.size(); ++i) slope.push_back(p[i] * static_cast<int>(i));
  const std::vector<Quad> knots = turning_points(slope, end);
  std::vector<Quad> points{0};
  for (std::size_t i = 1; i < knots.size(); ++i) {
    Quad low = knots[i - 1];
    Quad high = knots[i];
    const bool rising = value_at(slope, low) < 0;
    if (rising == (value_at(slope, high) < 0)) continue;
    for (int step = 0; step < 110; ++step)
      ((value_at(slope, (low + high) / 2) < 0) == rising ? low : high) = (low + high) / 2;
    points.push_back(low);
  }
  points.push_back(end);
  return points;
}

/// In 113-bit arithmetic: the answer is a touch, and nothing before it is deeper than rounding.
testing::AssertionResult is_first_touch(const core::Approach& in, double wait) {
  const auto product = [](Vec2 a, Vec2 b) { return Quad{a.x} * b.x + Quad{a.y} * b.y; };
  const auto& [r, v, a, reach, swell] = in;
  const Polynomial gap{product(r, r) - Quad{reach} * reach, 2 * product(r, v), product(v, v) + product(r, a),
                       product(v, a), product(a, a) / 4};
  const auto rounding = [&](Quad t) { return 4e-15 * reach * (norm(r) + (norm(v) + norm(a) * t) * t); };
  if (!(wait >= 0)) return testing::AssertionFailure() << "wait " << wait;
  if (wait < core::least_wait_to_touch(in)) return testing::AssertionFailure() << "under the bound";
  for (const Quad t : turning_points(gap, wait == core::never ? 1e4 : wait)) {
    if (value_at(gap, t) < -rounding(t))
      return testing::AssertionFailure() << "inside at " << double(t) << ", before " << wait;
  }
  if (wait != core::never && value_at(gap, wait) > rounding(wait))
    return testing::AssertionFailure() << "apart at " << wait;
  return testing::AssertionSuccess();
}

TEST(Quartic, AgreesWithQuadruplePrecision) {
  unsigned touches = 0;
  for (unsigned seed = 0; seed < seeds(4000); ++seed) {
    Dice dice(seed);
    const auto vector = [&](double size) { return Vec2{dice.between(-size, size), dice.between(-size, size)}; };
    // Built backwards from a pass near the rim: grazing to within 1e-17, and with a pull that may all but vanish.
    const double angle = dice.between(0, 7);
    const Vec2 normal{std::cos(angle), std::sin(angle)};
    const double miss = dice.one_in(4) ? 0 : dice.scale(1e-17, 0.9) * (dice.one_in(2) ? 1 : -1);
    const Vec2 v = turned_left(normal) * dice.scale(0.01, 10) + (dice.one_in(3) ? vector(1) : Vec2{});
    Vec2 a = dice.one_in(3) ? vector(dice.scale(1e-200, 1)) : vector(10);
    if (dice.one_in(8)) a = normal * -dot(v, v);  // The path hugs the circle: a triple root.
    const double t = dice.scale(1e-3, 30);
    const core::Approach approach{normal * (1 + miss) - v * t + a * (t * t / 2), v - a * t, a, 1};
    if (norm(approach.offset) <= 1) continue;
    const double wait = core::wait_to_touch(approach);
    ASSERT_TRUE(is_first_touch(approach, wait)) << "seed " << seed;
    touches += wait == core::never ? 0 : 1;
  }
  EXPECT_GT(touches, seeds(4000) / 4);
}

TEST(Quartic, TouchingIsNowIfClosingOrPressedAndLaterIfParting) {
  EXPECT_EQ(core::wait_to_touch({{0, 1}, {0, -1}, {0, 5}, 1}), 0);
  EXPECT_EQ(core::wait_to_touch({{0, 1}, {0, 0}, {0, -10}, 1}), 0);
  EXPECT_DOUBLE_EQ(core::wait_to_touch({{0, 1}, {0, 5}, {0, -10}, 1}), 1);
  EXPECT_EQ(core::wait_to_touch({{0, 1}, {4, 0}, {0, -10}, 1}), core::never);
  EXPECT_NEAR(core::wait_to_touch({{0, 1 - 1e-12}, {0, 1e-9}, {0, -10}, 1}), 1e-10, 1e-20);
}

}  // namespace
}  // namespace carom::test
