#pragma once

#include "core/pile/island.hpp"

namespace carom::core {

/// The last resort against overlap, where the corrected shifts still leave some. Discs that would overlap move as one
/// for this tick, or not at all if an obstacle is among them. Each pass joins some groups, so it always ends.
void guard_shifts(const Island& island);

}  // namespace carom::core
