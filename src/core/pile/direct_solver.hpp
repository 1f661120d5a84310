#pragma once

#include "core/pile/island.hpp"

namespace carom::core {

/// Improves the normal impulses of a small island by an active-set method, and leaves friction as it is. Sweeps take
/// far too long to find the great forces in a narrow wedge, or under a very heavy disc; elimination does not.
void solve_directly(const Island& island, double tick);

}  // namespace carom::core
