#pragma once

#include <cmath>
#include <numbers>

#include "carom/world.hpp"

namespace carom::bench {

/// Makes a gas of equal elastic discs of diameter and mass 1, in a square.
inline Scene gas(std::size_t count, double area_fraction, Boundary boundary, double temperature = 1) {
  const double side = std::sqrt(static_cast<double>(count) * std::numbers::pi / (4 * area_fraction));
  return {.box = Box{side, side, boundary, boundary},
          .fill = {{.count = count, .radius = 0.5, .temperature = temperature, .arrange = Arrange::lattice}}};
}

/// Returns the time between a disc's collisions in that gas at kT = 1, by Enskog with Henderson's contact value.
inline double mean_free_time(double area_fraction) {
  const double contact_value = (1 - 7 * area_fraction / 16) / ((1 - area_fraction) * (1 - area_fraction));
  return std::sqrt(std::numbers::pi) / (8 * area_fraction * contact_value);
}

}  // namespace carom::bench
