#pragma once

#include "carom/geometry.hpp"

namespace carom::core {

/// A unit vector, with the same bits everywhere, and exact at multiples of 90.
Vec2 direction_at(double degrees);

}  // namespace carom::core
