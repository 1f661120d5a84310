#pragma once

#include "core/pile/island.hpp"
#include "core/state/system.hpp"

namespace carom::core {

/// Bounces the pairs that would meet within the tick faster than the rest speed. They go one pair at a time, by the law
/// of the events, so a blow passes down a row as it does in a Newton's cradle. Each counts as an approximated
/// collision. The sweeps are few; what they leave approaching, the velocity solver stops. Returns whether there was any
/// impact.
bool resolve_impacts(System& system, const Island& island, double tick);

}  // namespace carom::core
