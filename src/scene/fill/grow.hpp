#pragma once

#include <vector>

#include "scene/fill/group.hpp"
#include "scene/fill/taken_space.hpp"

namespace carom {

/// Pushes scattered discs apart until they have room to grow to their full size with no overlap at all, and returns 1.
/// If they jam first, it returns the share of their radii that did fit, or 0 if it found none.
/// `first_share` is the largest share worth trying.
[[nodiscard]] double grow(const std::vector<GroupDisc>& discs, const TakenSpace& taken, double first_share);

}  // namespace carom
