#pragma once

#include "core/state/system.hpp"

namespace carom::core {

/// Starts a free disc on the flight that the scene's laws give it, from its stored state.
void begin_flight(System& system, Slot slot);

/// Rewrites the stored state of any disc as of now, and lets it go on as it was.
void restart_flight(System& system, Slot slot);

}  // namespace carom::core
