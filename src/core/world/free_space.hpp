#pragma once

#include "carom/world.hpp"
#include "core/area/floor_plan.hpp"

namespace carom {

/// The box less its solid obstacles, and less the compartments that hold no disc. The world must have a box.
[[nodiscard]] core::area::FreeSpace free_space(const World& world);

}  // namespace carom
