#pragma once

#include <span>

#include "carom/scene.hpp"
#include "core/base/random.hpp"

namespace carom {

/// Draws the discs' velocities from the fill's speed or temperature. The discs must have their masses already.
void draw_velocities(const Fill& fill, Random random, std::span<Disc> discs);

}  // namespace carom
