#pragma once

#include "core/pile/flight_check.hpp"

// The obstacles that discs can move, in a tick. Each is one more unknown of the island that it meets.
namespace carom::core {

/// Lists the free obstacles that the surfaces belong to. Those of an earlier try at this tick keep their places.
void find_bodies(Tick& tick);
/// Call it after the impacts. It aims the rows as if each body kept its speed, and then adds what its force gives.
void launch_bodies(Tick& tick);
/// Sets each body's kick from the rows' impulses.
void sum_kicks(Tick& tick);
/// Puts the obstacles on the flights that their kicks give, with no correction.
void steer_bodies(Tick& tick);
/// Asks the body of a conflict's surface, if it has one, for the room that the conflict lacks.
void ask_for_room(Tick& tick, const Conflict& conflict);
/// Moves the ends of the bodies' flights as they were asked to, and leaves their speeds alone. Returns whether any
/// moved.
bool give_room(Tick& tick);
/// Frees the bodies that are pushed off their limits, and blocks those that are pushed onto them, each at most once in
/// a tick. Returns whether any changed, which needs another try.
bool revise_blocking(Tick& tick);
/// Puts the obstacles back on the courses with which they arrived, for another try.
void recall_bodies(Tick& tick);
/// Stops the bodies whose islands sleep.
void rest_bodies(Tick& tick);

}  // namespace carom::core
