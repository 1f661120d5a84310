#pragma once

#include <cstddef>
#include <span>

#include "carom/world.hpp"

// For callers that measure over a run, and want to know of a fault before it.
namespace carom {

/// The largest reach that `radial_distribution` takes in this box, L.
[[nodiscard]] double longest_reach(const Box& box);
[[nodiscard]] Result<void> check_radial_distribution(const World& world, double reach, std::size_t bins);

/// Between two lists of the same discs' unwrapped positions, L².
[[nodiscard]] double mean_squared_distance(std::span<const Vec2> from, std::span<const Vec2> to);

}  // namespace carom
