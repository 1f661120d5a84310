#include "scene/fill_checks.hpp"

namespace carom {
namespace {

TEST(DenseFill, GrowsMixturesToFourFifths) {
  for (const Boundary boundary : {Boundary::wall, Boundary::periodic}) {
    EXPECT_TRUE(fits(square_at(0.8, boundary, {{.count = 400, .radius = 0.5}, {.count = 400, .radius = 0.7}})));
    EXPECT_TRUE(fits(square_at(0.8, boundary, {{.count = 800, .radius = {0.5, 1}}})));
    EXPECT_TRUE(fits(square_at(0.8, boundary, {{.count = 800, .radius = {0, 1}}})));
    EXPECT_TRUE(fits(square_at(0.8, boundary, {{.count = 800, .radius = {0.5, 0.6}}, {.count = 1, .radius = 8}})));
  }
}

TEST(DenseFill, GrowsSmallSystemsFromAnySeed) {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    EXPECT_TRUE(
        fits(square_at(0.8, Boundary::periodic,
                       {{.count = 32, .radius = 0.5, .seed = seed}, {.count = 32, .radius = 0.7, .seed = seed}})))
        << seed;
  }
}

TEST(DenseFill, GrowsEqualDiscsWhenAskedForRandom) {
  EXPECT_TRUE(fits(square_at(0.72, Boundary::wall, {{.count = 500, .radius = 0.5, .arrange = Arrange::random}})));
}

TEST(DenseFill, GrowsRoundObstaclesAndWithinRegions) {
  EXPECT_TRUE(fits({.box = Box{40, 40, Boundary::periodic, Boundary::wall},
                    .discs = {{.x = 0, .y = 10, .radius = 3}},
                    .fill = {{.count = 600, .radius = {0.5, 0.9}},
                             {.count = 100, .radius = {0.4, 0.6}, .region = Region{{20, 0}, {40, 15}}}},
                    .segments = {{{5, 30}, {35, 25}}},
                    .pegs = {{20, 18, 4}}}));
}

TEST(DenseFill, SaysHowFarItGot) {
  for (const double fraction : {0.86, 0.95}) {
    const auto result = place_discs(
        square_at(fraction, Boundary::periodic, {{.count = 200, .radius = 0.5}, {.count = 200, .radius = 0.7}}));
    EXPECT_TRUE(refused(result, fraction == 0.86 ? "area fraction of 0.86 " : "area fraction of 0.95 "));
    EXPECT_TRUE(refused(result, "growing them reached 0.8"));
  }
}

TEST(DenseFill, DoesNotTryALargeHopelessOne) {
  EXPECT_TRUE(
      refused(place_discs(square_at(0.93, Boundary::wall, {{.count = 100'000, .radius = {1, 2}}})), "jam near 0.84"));
}

}  // namespace
}  // namespace carom
