#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>

#include "carom/world.hpp"

namespace carom::test {

/// Bit for bit, in all that a program can see. Takes the collision records of both.
inline testing::AssertionResult same_world(World& a, World& b) {
  const std::vector<Collision> first = a.take_collisions();
  const std::vector<Collision> second = b.take_collisions();
  const auto [x, y] = std::ranges::mismatch(first, second);
  if (x != first.end() || y != second.end()) {
    auto failure = testing::AssertionFailure() << "record " << x - first.begin() << " differs:";
    if (x != first.end()) failure << " first has " << x->a << "-" << x->b << " at " << x->time;
    if (y != second.end()) failure << " second has " << y->a << "-" << y->b << " at " << y->time;
    return failure;
  }
  if (a.time() != b.time()) return testing::AssertionFailure() << "the times differ";
  if (a.state_hash() != b.state_hash()) return testing::AssertionFailure() << "the hashes differ";
  if (a.counts() != b.counts()) return testing::AssertionFailure() << "the counts differ";
  if (a.pressure() != b.pressure()) return testing::AssertionFailure() << "the pressures differ";
  return testing::AssertionSuccess();
}

inline World recording(const Scene& scene) {
  World world = World::create(scene).value();
  world.record_collisions(true);
  return world;
}

/// How many seeds a property is tried on: `usual`, times CAROM_THOROUGH if that is set.
inline unsigned seeds(unsigned usual) {
  const char* factor = std::getenv("CAROM_THOROUGH");  // NOLINT(concurrency-mt-unsafe)
  return factor == nullptr ? usual : usual * static_cast<unsigned>(std::stoul(factor));
}

}  // namespace carom::test
