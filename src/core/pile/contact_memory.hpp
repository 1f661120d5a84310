#pragma once

#include "core/pile/island.hpp"
#include "core/state/system.hpp"

namespace carom::core {

/// Sets each contact's impulses from the forces that it had at the last tick, so the solver starts near its answer.
void recall_forces(const System& system, const Island& island, double tick);

/// Stores the forces for the next tick, and adds the tick's impulses to the pressure's sums. An island that is falling
/// asleep adds none: its load is added for the time that it sleeps.
void remember_forces(System& system, const Island& island, double tick, bool falls_asleep);

}  // namespace carom::core
