#include <array>

#include "core/base/random.hpp"
#include "scene/fill/crowding.hpp"
#include "scene/fill_checks.hpp"

namespace carom {
namespace {

TEST(RandomFill, AvoidsEverythingInSeededScenes) {
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    Random random(seed, 0, Random::Use::probe);
    const auto boundary = [&] { return random.below(2) == 0 ? Boundary::wall : Boundary::periodic; };
    const auto point = [&] { return Vec2{random.uniform({0, 20}), random.uniform({0, 20})}; };
    Scene scene{.box = Box{random.uniform({20, 40}), random.uniform({20, 40}), boundary(), boundary()}};
    scene.discs = {{.x = 10, .y = 10, .radius = random.uniform({0, 3})}};
    scene.pegs = {{0, point().y, 2}, {point().x, point().y, 0.1}};
    scene.segments = {{point(), point()}, {point(), point()}};
    scene.fill = {{.count = random.below(150), .radius = {0, 0.8}, .seed = seed},
                  {.count = 20, .radius = 0.3, .region = Region{{1, 1}, {8, 19}}, .seed = seed},
                  {.count = random.below(3), .radius = 1.5, .seed = seed},
                  {.count = 10, .radius = 0}};
    EXPECT_TRUE(fits(scene)) << "seed " << seed;
  }
}

TEST(RandomFill, WrapsInBoxesLittleLargerThanTheDiscs) {
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    EXPECT_TRUE(fits({.box = periodic_box(1.6, 1.7),
                      .fill = {{.count = 2, .radius = 0.5, .arrange = Arrange::random, .seed = seed}}}));
  }
}

TEST(RandomFill, PlacesAGiantFirstThoughItIsListedLast) {
  const Scene scene = square_at(0.45, Boundary::wall, {{.count = 5000, .radius = 0.5}, {.count = 1, .radius = 50}});
  EXPECT_TRUE(fits(scene));
  EXPECT_EQ(place_discs(scene)->back().radius, 50);
}

TEST(RandomFill, UsesARegionOfTheOpenPlane) {
  EXPECT_TRUE(fits({.fill = {{.count = 100, .region = Region{{-50, -20}, {-10, 20}}},
                             {.count = 100, .region = Region{{1e9, 0}, {1e9 + 40, 40}}}}}));
}

TEST(RandomFill, WorksAtAnyScale) {
  for (const double scale : {1e-45, 1e-9, 1e9, 1e45}) {
    for (const double fraction : {0.3, 0.75}) {
      EXPECT_TRUE(fits(square_at(fraction, Boundary::wall, {{.count = 100, .radius = {scale, 2 * scale}}}))) << scale;
      EXPECT_TRUE(fits(square_at(fraction, Boundary::periodic, {{.count = 100, .radius = scale}}))) << scale;
    }
  }
}

TEST(RandomFill, SpreadsTheDiscsEvenly) {
  const Scene scene = square_at(0.4, Boundary::periodic, {{.count = 16'000, .radius = 0.5}});
  std::array<int, 16> squares{};
  for (const Disc& disc : place_discs(scene).value()) {
    ++squares.at(static_cast<int>(4 * disc.x / scene.box->width) +
                 4 * static_cast<int>(4 * disc.y / scene.box->height));
  }
  for (const int count : squares) EXPECT_NEAR(count, 1000, 60);
}

TEST(RandomFill, NumbersALargeFillFromBottomToTop) {
  const Scene scene = square_at(0.3, Boundary::wall, {{.count = 10'001, .radius = {0.3, 0.6}}});
  EXPECT_TRUE(fits(scene));
  const std::vector<Disc> discs = place_discs(scene).value();
  for (std::size_t id = 0; id < discs.size(); ++id) {
    ASSERT_NEAR(discs[id].y / scene.box->height, static_cast<double>(id) / 10'000, 0.06);
  }
}

TEST(RandomFill, SeedsMatterAndSpeedsDoNotMoveTheDiscs) {
  Scene scene{.box = Box{50, 50}, .fill = {{.count = 5, .speed = 1}, {.count = 5, .speed = 1}}};
  const std::vector<Disc> first = place_discs(scene).value();
  EXPECT_NE(first[0].vx, first[5].vx);
  scene.fill[0].temperature = 3;
  EXPECT_EQ(place_discs(scene).value()[4].x, first[4].x);
  scene.fill[0].seed = 2;
  EXPECT_NE(place_discs(scene).value()[4].x, first[4].x);
}

TEST(RandomFill, CrowdingAmongManyFillsIsThatOfEveryPair) {
  // Half of the fills share one region, and the others have a cell of it each.
  const std::size_t count = 800;
  std::vector<Fill> fills(count);
  std::vector<Disc> discs(count);
  std::vector<Group> groups;
  for (std::size_t i = 0; i < count; ++i) {
    const double radius = 0.001 * static_cast<double>(1 + i * 37 % 101);
    const auto x = static_cast<double>(i % 40);
    const auto y = std::floor(static_cast<double>(i) / 40);
    const FillRegion region = i % 2 == 0 ? FillRegion{{0, 40}, {0, 20}} : FillRegion{{x, x + 1}, {y, y + 1}};
    fills[i].radius = radius;
    groups.push_back({&fills[i], i, region, std::span(discs).subspan(i, 1), radius, radius * radius});
  }
  const std::vector<Crowding> crowdings = measure_crowding(groups, TakenSpace({}, {}, 1));
  for (const Group& group : groups) {
    double larger = 0;
    double peers = 0;
    for (const Group& other : groups) {
      if (!group.region.contains(other.region) || 16 * other.area < group.area) continue;
      (other.area > 16 * group.area ? larger : peers) += other.area;
    }
    EXPECT_NEAR(crowdings[group.index].among_peers, peers / (group.region.area() - larger), 1e-15);
    EXPECT_EQ(crowdings[group.index].peers_equal, group.index % 2 == 1);
  }
}

TEST(RandomFill, SaysWhenADiscIsLargerThanTheBox) {
  EXPECT_TRUE(refused(place_discs({.box = Box{10, 3}, .fill = {{.count = 1, .radius = 2}}}),
                      "fill[0].radius: a disc of radius 2 cannot fit in the 10 by 3 box"));
}

TEST(RandomFill, SaysWhenObstaclesLeaveNoGap) {
  Scene scene{.box = Box{10, 10}, .fill = {{.count = 2, .radius = 0.6}}};
  for (int x = 1; x < 10; ++x) scene.segments.push_back({{1.0 * x, 0}, {1.0 * x, 10}});
  EXPECT_TRUE(refused(place_discs(scene), "too little room"));
}

}  // namespace
}  // namespace carom
