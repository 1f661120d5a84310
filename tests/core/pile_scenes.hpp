#pragma once

#include <string>

#include "core/random_scenes.hpp"

namespace carom::test {

/// A closed box under gravity, in round numbers, so that contacts tie and discs fit exactly. It has touching blocks,
/// funnels, bowls or pegs, perhaps tilted gravity and friction, ratios of mass to 10,000, and any restitution.
Scene round_number_pile(Dice& dice);

/// The weight of all the discs times a twentieth of the solver's skin, M L²/T².
double energy_allowance(const Scene& scene);

struct PileVerdict {
  std::string fault;  ///< Empty if there is none.
  bool rested = false;
};

/// Runs such a scene whole, and again in slices and through a checkpoint. It checks that the run ends with the same
/// bits each way, with no overlap, escape or gain of energy, and that a pile at rest is in balance.
PileVerdict check_pile(unsigned seed);

}  // namespace carom::test
