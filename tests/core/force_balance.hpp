#pragma once

#include "carom/world.hpp"

namespace carom::test {

/// Looks for contact forces that hold every disc still, by statics alone and with no help from the engine. Parties
/// count as touching within r/200. The forces only push, and lie within the scene's friction.
/// Returns the largest force or torque that is left on any disc, as a share of that disc's weight.
double worst_imbalance(const World& world, const Scene& scene);

}  // namespace carom::test
