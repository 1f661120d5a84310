#include "core/base/random.hpp"
#include "scene/fill_checks.hpp"

namespace carom {
namespace {

std::vector<Disc> points_of(Fill fill) {
  fill.radius = 0;
  return place_discs({.box = Box{}, .fill = {fill}}).value();
}

double energy_of(const Disc& disc) { return disc.mass * (disc.vx * disc.vx + disc.vy * disc.vy) / 2; }

TEST(Velocities, TemperatureFixesEnergyAndMomentum) {
  for (const std::size_t count : {1, 2, 3, 1000}) {
    long double energy = 0;
    Vec2 momentum;
    for (const Disc& disc : points_of({.count = count, .mass = {1, 9}, .temperature = 2.5})) {
      energy += energy_of(disc);
      momentum = {momentum.x + disc.mass * disc.vx, momentum.y + disc.mass * disc.vy};
    }
    EXPECT_DOUBLE_EQ(static_cast<double>(energy), 2.5 * static_cast<double>(count - 1));
    EXPECT_LT(std::hypot(momentum.x, momentum.y), 1e-12);
  }
}

TEST(Velocities, EnergiesAreExponentialWhateverTheMass) {
  const std::vector<Disc> discs = points_of({.count = 40'000, .mass = {1, 99}, .temperature = 1});
  for (const double energy : {0.1, 1.0, 3.0}) {
    const auto light_and_above =
        std::ranges::count_if(discs, [&](const Disc& disc) { return disc.mass < 50 && energy_of(disc) > energy; });
    EXPECT_NEAR(light_and_above, 20'000 * std::exp(-energy), 4 * std::sqrt(20'000 * std::exp(-energy)));
  }
}

TEST(Velocities, SpeedsStayInRangeAndFavourNoDirection) {
  int near_an_axis = 0;
  for (const Disc& disc : points_of({.count = 10'000, .speed = {2, 3}})) {
    ASSERT_NEAR(std::hypot(disc.vx, disc.vy), 2.5, 0.5);
    if (std::cos(4 * std::atan2(disc.vy, disc.vx)) > 0) ++near_an_axis;
  }
  EXPECT_NEAR(near_an_axis, 5000, 200);
}

TEST(PortableLog, AgreesWithTheStandardLibrary) {
  Random random(1, 0, Random::Use::probe);
  for (int i = 0; i < 5000; ++i) {
    const double number = std::ldexp(random.uniform({0.5, 1}), i % 2 == 0 ? 0 : 40 - i % 200);
    ASSERT_DOUBLE_EQ(portable_log(number), std::log(number));
  }
}

}  // namespace
}  // namespace carom
