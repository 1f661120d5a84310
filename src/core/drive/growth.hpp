#pragma once

#include "core/state/system.hpp"

namespace carom::core {

/// Starts a disc, which is stored as of now and out of the grid, towards a radius that it reaches after a time.
void begin_swelling(System& system, Slot slot, double target, double duration);
/// Makes a disc, stored as of now and out of the grid, take part in the growth of all.
void join_growth(System& system, Slot slot);
/// Starts the growth of all, which ends when the radii are `final_scale` times what they are now.
void begin_growth(System& system, double rate, double final_scale);

/// Stops a disc's growth until the solver's next tick, or for good if it has long found no room.
void stall_swelling(System& system, Slot slot);
void resume_swelling(System& system);

/// When a growth next ends, or needs looking at, T.
double next_growth_timer(const System& system);

/// What a timer of growth has done to the bodies' radii, for the grid to follow.
struct Resized {
  bool all = false;
  Slot slot = nobody;
  double old_radius = 0;
};

Resized run_growth_timer(System& system);

}  // namespace carom::core
