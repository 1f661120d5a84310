#pragma once

#include <vector>

#include "core/pile/island.hpp"

namespace carom::core {

/// The last resort against overlap, where the corrected shifts still leave some. Discs that would overlap move as one
/// for this tick, and with any obstacle that is among them. Each pass joins some groups, so it always ends.
/// Returns the driven contacts that it could not clear: their obstacles or discs must stall.
std::vector<const PileContact*> guard_shifts(const Island& island);

}  // namespace carom::core
