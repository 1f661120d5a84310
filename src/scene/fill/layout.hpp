#pragma once

#include <span>

#include "carom/result.hpp"
#include "scene/fill/group.hpp"
#include "scene/fill/taken_space.hpp"

namespace carom {

/// Chooses how and in what order to place the groups, and gives every disc its position.
[[nodiscard]] Result<void> lay_out(std::span<const Group> groups, const TakenSpace& taken);

}  // namespace carom
