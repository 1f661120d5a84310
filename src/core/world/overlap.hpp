#pragma once

#include <optional>
#include <vector>

#include "core/loop/engine.hpp"

namespace carom::core {

struct Overlap {
  double depth = 0;  ///< As a share of the contact distance.
  Slot slot = 0;
  Partner with = nobody;
};

/// The deepest overlap that a disc of some kind at `centre` would have with anything but `self`.
Overlap deepest_overlap_at(Engine& engine, Vec2 centre, double radius, Kind kind, Slot self);

/// The deepest overlap of any of the first `slots` discs, or the first found that is deeper than `enough`.
Overlap deepest_overlap(Engine& engine, std::size_t slots, double enough = never);

}  // namespace carom::core
