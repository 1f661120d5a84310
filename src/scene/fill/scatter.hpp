#pragma once

#include <cstdint>
#include <vector>

#include "scene/fill/group.hpp"
#include "scene/fill/taken_space.hpp"

namespace carom {

enum class Scattered : std::uint8_t {
  apart,
  overlapping,  ///< Some discs found no gap of their size, and lie in a smaller one.
  blocked,      ///< A disc found no place clear of what is fixed.
};

/// Returns the groups' discs, largest first, and otherwise in id order.
[[nodiscard]] std::vector<GroupDisc> largest_first(const Groups& groups);

/// Puts each disc in turn at a random free place. If `crowded`, it soon settles for too small a gap.
[[nodiscard]] Scattered scatter(const std::vector<GroupDisc>& discs, const TakenSpace& taken, bool crowded);

}  // namespace carom
