#pragma once

#include "core/search/grid.hpp"

namespace carom::core {

// Each of these wakes the discs that rest or slide on the obstacle, and pauses the event loop for the engine to cover
// its cells anew.

void change_course(System& system, const Grid* grid, ObstacleId id, const Course& course);
void remove_obstacle(System& system, const Grid* grid, ObstacleId id);
/// Stops an obstacle until the solver's next tick.
void stall_obstacle(System& system, const Grid* grid, ObstacleId id);

}  // namespace carom::core
