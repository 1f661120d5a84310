#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "carom/measures.hpp"
#include "scene/refusal.hpp"

namespace carom {
namespace {

constexpr Boundary periodic = Boundary::periodic;
constexpr double pi = std::numbers::pi;

/// With a spacing of 1.
World triangular_lattice(int columns, int rows) {
  const double rise = std::sqrt(0.75);
  Scene scene{.box = Box{1.0 * columns, rise * rows, periodic, periodic}};
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      scene.discs.push_back({.x = column + 0.5 * (row % 2), .y = rise * row, .radius = 0.4});
    }
  }
  return World::create(scene).value();
}

TEST(Psi6, IsOneOnATriangularLatticeAcrossItsEdges) {
  EXPECT_NEAR(psi6(triangular_lattice(15, 12)), 1, 1e-14);
  EXPECT_NEAR(psi6(triangular_lattice(2, 2)), 1, 1e-14);
}

TEST(Psi6, AgreesWithASearchOfAllPairsInTheOpenPlane) {
  const World world =
      World::create({.discs = {{.x = 1e6}}, .fill = {{.count = 150, .radius = 0.1, .region = Region{{}, {30, 5}}}}})
          .value();
  const std::vector<Disc> discs = world.discs();
  const std::vector<std::complex<double>> found = local_psi6(world);
  for (std::size_t i = 0; i < discs.size(); ++i) {
    std::vector<std::complex<double>> bonds(discs.size());
    std::ranges::transform(discs, bonds.begin(),
                           [&](const Disc& other) { return std::complex(other.x - discs[i].x, other.y - discs[i].y); });
    std::ranges::partial_sort(bonds, bonds.begin() + 7, {}, [](std::complex<double> bond) { return std::norm(bond); });
    std::complex<double> mean;
    for (std::size_t k = 1; k <= 6; ++k) mean += std::polar(1.0 / 6, 6 * std::arg(bonds[k]));
    EXPECT_NEAR(std::abs(found[i] - mean), 0, 1e-13) << i;
  }
  EXPECT_LT(psi6(world), 0.15);
}

TEST(Psi6, IsZeroWhereThereAreNoBonds) {
  EXPECT_EQ(psi6(World::create({}).value()), 0);
  EXPECT_EQ(psi6(World::create({.discs = std::vector<Disc>(100, {.radius = 0})}).value()), 0);
}

TEST(RadialDistribution, IsOneForAnIdealGasWithOrWithoutWalls) {
  for (const Box box : {Box{2, 3, periodic, periodic}, Box{2, 3, periodic}, Box{1.2, 1}}) {
    const World world = World::create({.box = box, .fill = {{.count = 3000, .radius = 0}}}).value();
    // Between walls, the chance layout of one sample shows at the scale of the box, as 1 / sqrt(N).
    for (const double g : radial_distribution(world, 1, 5).value()) EXPECT_NEAR(g, 1, 0.05);
  }
}

TEST(RadialDistribution, CountsTheShellsOfALattice) {
  const World world = triangular_lattice(10, 12);
  const std::vector<double> g = radial_distribution(world, 2.1, 7).value();
  const double density = 119 / (world.box()->width * world.box()->height);
  const std::vector<double> neighbours{0, 0, 0, 6, 0, 6, 6};  // At 1, √3 and 2.
  for (std::size_t bin = 0; bin < g.size(); ++bin) {
    EXPECT_NEAR(g[bin] * density * pi * 0.09 * (2 * bin + 1), neighbours[bin], 1e-12);
  }
}

TEST(RadialDistribution, RefusesWhatHasNoMeaning) {
  const World world = triangular_lattice(4, 8);
  EXPECT_TRUE(refused(radial_distribution(world, 2.5, 10), "this box allows at most 2"));
  EXPECT_TRUE(refused(radial_distribution(world, NAN, 10), "the reach of g(r) must be"));
  EXPECT_TRUE(refused(radial_distribution(world, 1, 0), "the number of bins"));
  EXPECT_TRUE(refused(radial_distribution(World::create({}).value(), 1, 10), "needs a box"));
}

TEST(SpeedDistribution, IsADensityThatLeavesOutWhatIsFaster) {
  const World world = World::create({.discs = {{0, 0, 0, 0}, {3, 0, 3, 4}, {6, 0, 0, -5.5}, {9, 0, 6, 0}}}).value();
  EXPECT_EQ(speed_distribution(world, 6, 3).value(), (std::vector<double>{0.125, 0, 0.25}));
}

}  // namespace
}  // namespace carom
