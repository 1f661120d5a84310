#pragma once

#include <cstdint>

#include "core/base/lanes.hpp"
#include "core/base/minimal_build.hpp"
#include "core/base/vector_math.hpp"

namespace carom::core {

/// A disc's place in the engine's arrays. Slots are in id order, so they break ties as ids do.
using Slot = std::uint32_t;

/// The other party of an event: a slot, or an obstacle's number plus `first_obstacle`.
using Partner = std::uint32_t;
inline constexpr Partner first_obstacle = 1U << 30;
inline constexpr Partner nobody = (1U << 31) - 1;

/// A disc as of its last change of motion. All that a neighbour reads lies in this one cache line.
struct alignas(64) Body {
  Vec2 position;
  Vec2 velocity;
  double time = 0;  ///< When `position` and `velocity` held.
  double radius = 0;
  double mass = 0;            ///< Zero marks the slot of a removed disc.
  std::uint32_t changes = 0;  ///< Counts rewrites; a prediction that saw another count is void.
  std::uint16_t column = 0;   ///< Its cell in the grid.
  std::uint16_t row = 0;

  [[nodiscard]] bool removed() const { return mass == 0; }
  /// The position after a straight flight, not wrapped into a periodic box.
  [[nodiscard]] Vec2 position_at(double later) const { return position + velocity * (later - time); }
};

/// The earliest contact found so far for one disc. Equal times go to the lower partner.
struct Hit {
  double time = never;
  Partner partner = nobody;

  void lower(double other_time, Partner other) {
    if (other_time < time || (other_time == time && other < partner && time != never)) *this = {other_time, other};
  }
};

}  // namespace carom::core
