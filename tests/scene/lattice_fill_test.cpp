#include "scene/fill/lattice.hpp"
#include "scene/fill_checks.hpp"

namespace carom {
namespace {

Fill lattice_of(std::size_t count, double radius = 0.5) {
  return {.count = count, .radius = radius, .arrange = Arrange::lattice};
}

TEST(Lattice, HoldsDiscsOfTheDiameterThatItClaims) {
  for (const Boundary x : {Boundary::wall, Boundary::periodic}) {
    for (const Boundary y : {Boundary::wall, Boundary::periodic}) {
      for (const double width : {0.05, 0.8, 1.0, 3.0}) {
        for (std::size_t count = 1; count < 60; ++count) {
          const FillRegion region{{0, width, x == Boundary::periodic}, {0, 1, y == Boundary::periodic}};
          const double radius = widest_lattice(region, count).diameter / 2;
          const Box box{width, 1, x, y};
          ASSERT_TRUE(fits({.box = box, .fill = {lattice_of(count, radius)}}, 1e-11)) << count << " in " << width;
          ASSERT_FALSE(place_discs({.box = box, .fill = {lattice_of(count, radius * 1.001)}}));
        }
      }
    }
  }
}

TEST(Lattice, FindsTheKnownBestPackingsOfASquare) {
  const FillRegion square{{0, 1}, {0, 1}};
  EXPECT_NEAR(widest_lattice(square, 1).diameter, 1, 1e-12);
  EXPECT_NEAR(widest_lattice(square, 2).diameter, 2 - std::numbers::sqrt2, 1e-12);
  EXPECT_NEAR(widest_lattice(square, 5).diameter, std::numbers::sqrt2 - 1, 1e-12);
  EXPECT_NEAR(widest_lattice(square, 25).diameter, 0.2, 1e-12);
}

TEST(Lattice, StartsThePublishedSystems) {
  EXPECT_TRUE(fits(square_at(0.65, Boundary::periodic, {{.count = 72, .radius = 0.5}})));
  EXPECT_TRUE(fits(square_at(0.72, Boundary::periodic, {{.count = 870, .radius = 0.5}})));
  EXPECT_TRUE(fits(square_at(0.7, Boundary::periodic, {lattice_of(4096)})));
}

TEST(Lattice, NearsClosePackingInABoxThatSuitsIt) {
  for (const double fraction : {0.88, 0.906}) {
    const double step = std::sqrt(std::numbers::pi / (2 * std::numbers::sqrt3) / fraction);
    EXPECT_TRUE(fits(
        {.box = periodic_box(20 * step, 12 * std::numbers::sqrt3 * step), .fill = {{.count = 480, .radius = 0.5}}}));
  }
}

TEST(Lattice, NumbersTheDiscsInSpatialOrder) {
  const Scene scene = square_at(0.7, Boundary::periodic, {lattice_of(16'384)});
  const std::vector<Disc> discs = place_discs(scene).value();
  for (std::size_t i = 1; i < discs.size(); ++i) {
    ASSERT_LT(distance_in(scene, discs[i].x - discs[i - 1].x, discs[i].y - discs[i - 1].y), 4);
  }
}

TEST(Lattice, TightensToMakeUpForObstacles) {
  EXPECT_TRUE(fits({.box = Box{40, 40},
                    .discs = {{.x = 5, .y = 5, .radius = 3}},
                    .fill = {lattice_of(1100), {.count = 1, .radius = 4}},
                    .segments = {{{0, 30}, {40, 35}}},
                    .pegs = {{20, 20, 6}}}));
}

TEST(Lattice, IsSharedByFillsOfOneSize) {
  const Scene scene = square_at(0.8, Boundary::periodic, {lattice_of(500), lattice_of(500)});
  EXPECT_TRUE(fits(scene));
  const std::vector<Disc> discs = place_discs(scene).value();
  const auto in_lower_left = std::count_if(discs.begin(), discs.begin() + 500, [&](const Disc& disc) {
    return 2 * disc.x < scene.box->width && 2 * disc.y < scene.box->height;
  });
  EXPECT_NEAR(in_lower_left, 125, 30);
}

TEST(Lattice, KeepsItsShapeInARegionAmongLargerDiscs) {
  Scene scene{.box = Box{30, 30}, .fill = {{.count = 60, .radius = 1}, lattice_of(100)}};
  scene.fill[1].region = Region{{10, 10}, {20, 20}};
  EXPECT_TRUE(fits(scene, 1e-11));
}

TEST(Lattice, SaysHowManyItHolds) {
  EXPECT_TRUE(refused(place_discs({.box = Box{10, 1}, .fill = {{.count = 11, .radius = 0.5}}}),
                      "fill[0]: cannot fit 11 discs, which need an area fraction of 0.864 in the box; "
                      "a lattice there holds 10 (0.785)"));
}

}  // namespace
}  // namespace carom
