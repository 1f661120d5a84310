#pragma once

#include <cstddef>

#include "scene/fill/plot.hpp"

namespace carom {

/// Evenly spaced rows of sites in a plot: square, or staggered towards hexagonal.
struct Lattice {
  enum class Stagger : unsigned char {
    none,
    shifted,     ///< Each row lies about half a step along from the last.
    short_rows,  ///< Between walls: the same, with one site fewer in every other row.
  };

  Extent along;  ///< The rows run along this.
  Extent across;
  bool upright = false;  ///< The rows run along y.
  Stagger stagger = Stagger::none;
  std::size_t rows = 1;
  std::size_t columns = 1;
  double diameter = 0;  ///< Of the largest discs that the sites would hold, L.

  [[nodiscard]] std::size_t sites_in_row(std::size_t row) const;
  [[nodiscard]] Vec2 site(std::size_t row, std::size_t column) const;
};

/// The lattice of at least `sites` sites that leaves the widest gap between discs, and between discs and walls.
[[nodiscard]] Lattice widest_lattice(const Plot& plot, std::size_t sites);

}  // namespace carom
