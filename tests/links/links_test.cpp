#include "carom/links.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>
#include <tuple>
#include <vector>

#include "links/allocation_count.hpp"

namespace carom {
namespace {

constexpr double infinite = std::numeric_limits<double>::infinity();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr double largest = std::numeric_limits<double>::max();

std::vector<Link> brute_force(const std::vector<Vec2>& points, double distance) {
  std::vector<Link> links;
  for (std::uint32_t a = 0; a < points.size(); ++a) {
    for (std::uint32_t b = a + 1; b < points.size(); ++b) {
      const double dx = points[a].x - points[b].x;
      const double dy = points[a].y - points[b].y;
      if (const double gap = std::sqrt(dx * dx + dy * dy); gap < distance) links.push_back({a, b, gap});
    }
  }
  return links;
}

std::vector<Link> in_order(std::span<const Link> found) {
  std::vector<Link> links(found.begin(), found.end());
  std::ranges::sort(links, [](const Link& p, const Link& q) { return std::tie(p.a, p.b) < std::tie(q.a, q.b); });
  return links;
}

class Links : public testing::Test {
 protected:
  double between(double low, double high) { return std::uniform_real_distribution<double>(low, high)(random); }

  std::vector<Vec2> scatter(std::size_t count, double width, double height, Vec2 corner = {}) {
    std::vector<Vec2> points(count);
    for (Vec2& point : points) point = {corner.x + between(0, width), corner.y + between(0, height)};
    return points;
  }

  /// Checks the points as they are, and with an outlier that makes the finder hash its cells.
  void expect_brute_force(std::vector<Vec2> points, double distance) {
    EXPECT_EQ(in_order(finder.find(points, distance)), brute_force(points, distance)) << "distance " << distance;
    points.push_back({-1e9 * distance, 1e9 * distance});
    EXPECT_EQ(in_order(finder.find(points, distance)), brute_force(points, distance)) << "hashed, " << distance;
  }

  std::mt19937_64 random{7};
  LinkFinder finder;
};

TEST_F(Links, EqualBruteForceAtAnyScaleShapeAndDensity) {
  for (int trial = 0; trial < 300; ++trial) {
    const double scale = std::pow(10, between(-40, 40));
    const Vec2 corner{scale * between(-30, 30), scale * between(-30, 30)};
    const auto points = scatter(random() % 120, scale * between(0, 10), scale * between(0, 10), corner);
    expect_brute_force(points, scale * std::pow(10, between(-2, 0.7)));
  }
}

TEST_F(Links, EqualBruteForceInClustersFarApart) {
  for (int trial = 0; trial < 40; ++trial) {
    std::vector<Vec2> points;
    for (int cluster = 0; cluster < 8; ++cluster) {
      const double far = std::pow(10, between(0, 22));
      for (const Vec2 point : scatter(15, 3, 3, {between(-far, far), between(-9, 9)})) points.push_back(point);
    }
    std::ranges::shuffle(points, random);
    expect_brute_force(points, between(0.5, 2));
  }
}

TEST_F(Links, EqualBruteForceOnLatticesWhoseSpacingIsTheDistance) {
  for (const double spacing : {1.0, 0.1, 1.0 / 3, 85.0}) {
    std::vector<Vec2> points;
    for (int row = -5; row < 6; ++row) {
      for (int column = -5; column < 6; ++column) points.push_back({column * spacing, row * spacing});
    }
    for (const double distance : {spacing, std::nextafter(spacing, infinite), std::sqrt(2.0) * spacing, 5 * spacing}) {
      expect_brute_force(points, distance);
    }
  }
}

TEST_F(Links, EqualBruteForceAtTheEndsOfTheNumberRange) {
  const std::vector<double> places{0,     5e-324,  -1e-170,  1,        1.5,         0x1p62,
                                   1e300, largest, -largest, infinite, not_a_number};
  std::vector<Vec2> points(100);
  for (Vec2& point : points) point = {places[random() % places.size()], places[random() % places.size()]};
  for (const double distance : {5e-324, 1e-200, 1e-160, 1.0, 1e30, 1e200, largest, infinite}) {
    expect_brute_force(points, distance);
  }
}

TEST_F(Links, APairAtExactlyTheDistanceIsNotLinked) {
  const std::vector<Vec2> points{{0, 0}, {3, 4}};
  EXPECT_TRUE(finder.find(points, 5).empty());
  EXPECT_EQ(in_order(finder.find(points, 5.001)), (std::vector<Link>{{0, 1, 5}}));
}

TEST_F(Links, NoneWithoutAPositiveDistanceOrFinitePoints) {
  const std::vector<Vec2> twins{{1, 1}, {1, 1}};
  for (const double distance : {0.0, -1.0, not_a_number}) EXPECT_TRUE(finder.find(twins, distance).empty());
  EXPECT_TRUE(finder.find(std::vector<Vec2>(3, {infinite, 0}), 1).empty());
  EXPECT_TRUE(finder.find(std::span<const Vec2>(), 1).empty());
}

TEST_F(Links, DiscsLinkAsTheirCentresDo) {
  const std::vector<Vec2> points = scatter(200, 10, 10);
  std::vector<Disc> discs(points.size());
  std::ranges::transform(points, discs.begin(), [](Vec2 point) { return Disc{point.x, point.y, 1, 2, 3, 4}; });
  EXPECT_EQ(in_order(finder.find(discs, 1)), brute_force(points, 1));
}

TEST_F(Links, OrderDoesNotDependOnEarlierCalls) {
  const std::vector<Vec2> points = scatter(200, 10, 10);
  std::ignore = finder.find(scatter(2000, 5, 50), 0.5);
  LinkFinder fresh;
  EXPECT_TRUE(std::ranges::equal(finder.find(points, 1), fresh.find(points, 1)));
}

TEST_F(Links, TheSearchStopsAtTheMostAskedFor) {
  // All five billion pairs would take 80 GB.
  EXPECT_EQ(finder.find(scatter(100'000, 1, 1), 2, 1000).size(), 1000);
}

TEST_F(Links, ALongSparseLineWithTwinsIsNotQuadratic) {
  std::vector<Vec2> points(200'000);
  for (std::size_t i = 0; i < points.size(); ++i) points[i] = {static_cast<double>(i >> 1) * 0x1p30, 0};
  EXPECT_EQ(finder.find(points, 1e-9).size(), 100'000);
}

TEST_F(Links, SteadyFramesAllocateNothing) {
  std::ignore = finder.find(scatter(2000, 45, 45), 1.4);
  for (int frame = 0; frame < 20; ++frame) {
    std::vector<Vec2> points = scatter(2000, 45, 45);
    if (frame % 2 == 1) points[0] = {1e9, 1e9};
    const std::size_t before = allocation_count();
    const std::size_t found = finder.find(points, 1.4).size();
    EXPECT_EQ(allocation_count(), before);
    EXPECT_GT(found, 5000);
  }
}

}  // namespace
}  // namespace carom
