#pragma once

#include "core/pile/island.hpp"

namespace carom::core {

/// Of flight and spin, at one pair of the members' velocities, M L²/T².
double kinetic_energy(const Island& island, Vec2 Member::* velocity, double Member::* rim);

/// What the tick's impulses take from moving obstacles and growth, M L²/T².
double work_of_drives(const Island& island);

/// Whether the solved velocities and the shifts would add energy, which a true solution never does.
bool gains_energy(const Laws& laws, const Island& island);

/// What the true impulses make least. Of two answers, the one with less of it is nearer to them.
double dual_energy(const Island& island);

/// Whether an island gets back the energy that the solver loses. One that is being crushed must lose it.
bool gives_back(const Laws& laws, const Island& island);

/// A blow that all but stops an elastic island, as a heavy disc's on a light one does, leaves too little speed to scale
/// up. Its impulses go on instead, until the members have their energy again.
void rebound_if_stopped(const Island& island);

/// Scales the solved velocities so that the island ends the tick with no more energy than it began with, `before`,
/// whatever the solver's errors and the corrections to its shifts. If the shifts alone would lift it too far, they are
/// shortened, which cannot make an overlap. In an elastic scene it also gives back what was lost.
void balance_energy(const Laws& laws, const Island& island, double before);

/// Makes the members of an elastic island trade the tick's energy at once, by setting the velocities with which their
/// flights begin. Spread over the tick, one side of a trade could be cut short by a knock, which would make energy.
void exchange_energy(const Laws& laws, const Island& island, double before);

}  // namespace carom::core
