#include "scene/fill/lattice.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace carom {
namespace {

using Stagger = Lattice::Stagger;

/// Returns the shift of a row against the one before, as a share of a step. An odd number of rows that wrap must come
/// round to a whole step.
double row_shift(const Lattice& lattice) {
  if (lattice.stagger == Stagger::none) return 0;
  const auto rows = static_cast<double>(lattice.rows);
  return lattice.across.wraps ? std::floor(rows / 2) / rows : 0.5;
}

/// These count how many steps from site to site the centres span, along the rows and across them.
double steps_along(const Lattice& lattice) {
  const auto columns = static_cast<double>(lattice.columns);
  if (lattice.along.wraps) return columns;
  return lattice.stagger == Stagger::shifted ? columns - 0.5 : columns - 1;
}

double steps_across(const Lattice& lattice) {
  return static_cast<double>(lattice.across.wraps ? lattice.rows : lattice.rows - 1);
}

/// Returns the diameter D at which two discs touch that lie these shares of the centres' span apart. Walls shorten that
/// span by D, so it is the root of a quadratic.
double touching_diameter(const Lattice& lattice, double share_along, double share_across) {
  double a = -1;
  double b = 0;
  double c = 0;
  const auto add = [&](const Extent& extent, double share) {
    c += (share * extent.length()) * (share * extent.length());
    if (extent.wraps) return;
    a += share * share;
    b += share * share * extent.length();
  };
  add(lattice.along, share_along);
  add(lattice.across, share_across);
  const double discriminant = (b * b) - (a * c);
  return discriminant < 0 ? std::numeric_limits<double>::infinity() : c / (b + std::sqrt(discriminant));
}

double largest_diameter(const Lattice& lattice) {
  double diameter = std::min(lattice.along.length(), lattice.across.length());
  const auto keep_apart = [&](double columns, double rows) {
    const double share_along = columns == 0 ? 0 : columns / steps_along(lattice);
    const double share_across = rows == 0 ? 0 : rows / steps_across(lattice);
    diameter = std::min(diameter, touching_diameter(lattice, share_along, share_across));
  };
  if (lattice.columns > 1) keep_apart(1, 0);
  if (lattice.rows > 1) keep_apart(row_shift(lattice), 1);
  if (lattice.rows > 2) keep_apart(0, 2);
  return diameter;
}

bool is_possible(const Lattice& lattice) {
  if (lattice.stagger == Stagger::none) return true;
  if (lattice.rows < 2) return false;
  if (lattice.along.wraps) return lattice.stagger == Stagger::shifted;
  if (lattice.across.wraps && lattice.rows % 2 == 1) return false;
  return lattice.stagger == Stagger::shifted || lattice.columns > 1;
}

std::size_t rounded_up(std::size_t total, std::size_t parts) { return (total + parts - 1) / parts; }

double place_in(const Extent& extent, double diameter, double step, double steps) {
  if (extent.wraps) return Period{extent.length()}.wrapped((diameter / 2) + (extent.length() * step / steps));
  if (steps == 0) return extent.low + (extent.length() / 2);
  return extent.low + (diameter / 2) + ((extent.length() - diameter) * step / steps);
}

}  // namespace

std::size_t Lattice::sites_in_row(std::size_t row) const {
  return stagger == Stagger::short_rows ? columns - (row % 2) : columns;
}

Vec2 Lattice::site(std::size_t row, std::size_t column) const {
  const double shift = static_cast<double>(row) * row_shift(*this);
  const double u =
      place_in(along, diameter, static_cast<double>(column) + (shift - std::floor(shift)), steps_along(*this));
  const double v = place_in(across, diameter, static_cast<double>(row), steps_across(*this));
  return upright ? Vec2{v, u} : Vec2{u, v};
}

Lattice widest_lattice(const FillRegion& region, std::size_t sites) {
  Lattice widest{.diameter = -1};
  const auto consider = [&](Lattice lattice, std::size_t rows) {
    lattice.rows = rows;
    lattice.columns = rounded_up(sites + (lattice.stagger == Stagger::short_rows ? rows / 2 : 0), rows);
    if (!is_possible(lattice)) return;
    lattice.diameter = largest_diameter(lattice);
    // Rounding must not decide between equals: the plainer one, which comes first, wins.
    if (lattice.diameter > widest.diameter * (1 + 1e-14)) widest = lattice;
  };
  for (const Stagger stagger : {Stagger::none, Stagger::shifted, Stagger::short_rows}) {
    for (const Lattice& form :
         {Lattice{region.x, region.y, false, stagger}, Lattice{region.y, region.x, true, stagger}}) {
      // Either the rows or the columns are few.
      for (std::size_t few = 1; (few - 1) * (few - 1) <= sites; ++few) {
        const std::size_t rows = rounded_up(2 * sites, (2 * few) - (stagger == Stagger::short_rows ? 1 : 0));
        for (const std::size_t each : {few, std::max<std::size_t>(rows - 1, 1), rows, rows + 1}) consider(form, each);
      }
    }
  }
  return widest;
}

}  // namespace carom
