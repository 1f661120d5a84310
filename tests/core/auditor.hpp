#pragma once

#include <gtest/gtest.h>

#include <span>

#include "carom/world.hpp"

// Checks that share no code with the engine: they use the public interface, their own arithmetic, and no grid.

namespace carom::test {

/// The deepest overlap of any disc with another, a wall, a segment or a peg, as a share of their contact distance.
/// A disc outside the box counts as overlapping its wall.
double audited_overlap(const World& world);

/// Kinetic plus potential energy, summed from the discs as the world reports them. It ignores periodic edges.
double audited_energy(const World& world, const Scene& scene);

/// Checks that each collision between discs keeps momentum, and that the impulse matches the change of velocity.
testing::AssertionResult audit_impulses(std::span<const Disc> discs, std::span<const Collision> records);

/// Flies the scene's discs from one record to the next. Each collision must happen where its parties touch, along their
/// normal, and with the loss of energy that the restitution gives; the discs must end where the world has them.
/// It needs a run of smooth discs in which no disc was edited, slid or was approximated.
testing::AssertionResult audit_flights(const Scene& scene, std::span<const Collision> records, const World& world);

}  // namespace carom::test
