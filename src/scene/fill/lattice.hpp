#pragma once

#include <cstddef>

#include "scene/fill/fill_region.hpp"

namespace carom {

/// A lattice has evenly spaced rows of sites in a region: square, or staggered towards hexagonal.
struct Lattice {
  enum class Stagger : unsigned char {
    none,
    shifted,     ///< Each row lies about half a step along from the last.
    short_rows,  ///< The rows are shifted between walls, and every other row has one site fewer.
  };

  Extent along;  ///< The rows run along this axis.
  Extent across;
  bool upright = false;  ///< The rows run along y.
  Stagger stagger = Stagger::none;
  std::size_t rows = 1;
  std::size_t columns = 1;
  double diameter = 0;  ///< The diameter of the largest discs that the sites would hold, L.

  [[nodiscard]] std::size_t sites_in_row(std::size_t row) const;
  [[nodiscard]] Vec2 site(std::size_t row, std::size_t column) const;
};

/// Finds the lattice of at least `sites` sites that leaves the widest gap between discs, and between discs and walls.
[[nodiscard]] Lattice widest_lattice(const FillRegion& region, std::size_t sites);

}  // namespace carom
