#pragma once

#include "carom/world.hpp"
#include "render/disc_colors.hpp"

namespace carom {

/// Returns `scene`, with the world's present discs listed in place of its `discs` and `fill`.
[[nodiscard]] Scene with_discs_of(const World& world, const DiscColors& colors, Scene scene);

}  // namespace carom
