#pragma once

#include "carom/world.hpp"

namespace carom::test {

/// The definition of a run: try every pair, every obstacle and every periodic image, and take the first event.
/// No grid, no queue, no vectors. Returns false if it gives up after `budget` events.
bool advance_all_pairs(World& world, double until, int budget);

/// Runs the event loop alone, without rounds or tiles. It stands in for the reference where that would be too slow.
void advance_in_event_loop(World& world, double until);

}  // namespace carom::test
