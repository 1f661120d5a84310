#pragma once

#include <span>

#include "carom/scene.hpp"
#include "scene/random.hpp"

namespace carom {

/// Gives the fill's discs, which have their masses, its speeds or its temperature.
void draw_velocities(const Fill& fill, Random random, std::span<Disc> discs);

}  // namespace carom
