#include "carom/world.hpp"
#include "core/base/random.hpp"
#include "scene/fill_checks.hpp"

namespace carom {
namespace {

TEST(CreateWorld, NumbersListedDiscsAndThenEachFill) {
  const Scene scene{.box = Box{20, 20},
                    .discs = {{.x = 5, .y = 5, .mass = 7}},
                    .fill = {{.count = 2, .radius = 0.5, .mass = 8}, {}, {.count = 1, .radius = 2, .mass = 9}}};
  std::vector<double> masses;
  for (const Disc& disc : World::create(scene).value().discs()) masses.push_back(disc.mass);
  EXPECT_EQ(masses, (std::vector<double>{7, 8, 8, 9}));
}

TEST(CreateWorld, PassesOnEachKindOfRefusal) {
  EXPECT_TRUE(refused(World::create({.restitution = 2}), "restitution: must be"));
  EXPECT_TRUE(refused(World::create({.box = Box{5, 5}, .fill = {{.count = 9}}}), "fill[0]: cannot fit 9 discs"));
  EXPECT_EQ(World::create({.discs = {{}, {.x = 1}}}).error().kind, ErrorKind::overlap);
}

TEST(CreateWorld, TheEngineFindsNoOverlapWithObstaclesAcrossAPeriodicEdge) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Random random(seed, 0, Random::Use::probe);
    const auto point = [&] { return Vec2{random.uniform({-10, 30}), random.uniform({-10, 30})}; };
    const Fill fill{.count = 100 + 5 * seed, .radius = {seed % 2 == 0 ? 0.4 : 0.2, 0.4}, .seed = seed};
    const Result<World> world = World::create({.box = periodic_box(20, 18),
                                               .fill = {fill},
                                               .segments = {{point(), point()}},
                                               .pegs = {{point().x, point().y, 2}}});
    ASSERT_TRUE(world) << seed << ": " << world.error().message;
    EXPECT_EQ(world->deepest_overlap(), 0);
  }
}

}  // namespace
}  // namespace carom
