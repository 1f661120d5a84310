#include <bit>

#include "scene/fill_checks.hpp"

// Saved scenes rely on these bits, on every platform. A change here changes users' results.
namespace carom {
namespace {

std::uint64_t fill_hash(const Scene& scene) {
  std::uint64_t hash = 0;
  for (const Disc& disc : place_discs(scene).value()) {
    for (const double number : {disc.x, disc.y, disc.vx, disc.vy, disc.radius, disc.mass}) {
      hash = std::rotl(hash ^ std::bit_cast<std::uint64_t>(number), 23) * 0x100000001B3U;
    }
  }
  return hash;
}

TEST(FillHash, Random) {
  EXPECT_EQ(fill_hash({.box = Box{500, 500},
                       .fill = {{.count = 400, .radius = {5, 10}, .mass = {2, 7}, .speed = {30, 180}}},
                       .segments = {{{100, 0}, {100, 80}}},
                       .pegs = {{250, 250, 20}}}),
            16538432814794748739U);
}

TEST(FillHash, LatticeWithMaxwellVelocities) {
  EXPECT_EQ(fill_hash({.box = periodic_box(33, 33), .fill = {{.count = 1000, .radius = 0.5, .temperature = 1}}}),
            12347101440454916718U);
}

TEST(FillHash, Grown) {
  EXPECT_EQ(fill_hash({.box = periodic_box(24.2, 24.2),
                       .fill = {{.count = 200, .radius = 0.5, .seed = 7}, {.count = 200, .radius = 0.7}}}),
            1764018083372129685U);
}

}  // namespace
}  // namespace carom
