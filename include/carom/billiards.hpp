#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "carom/result.hpp"
#include "carom/scene.hpp"

namespace carom {

/// The balls of a game in their opening places. The cue ball is id 0, and a pool ball's id is its number.
struct Rack {
  std::string game;  ///< "eight-ball", "nine-ball", "snooker" or "carom".
  double gap = 0;    ///< Metres between neighbours, on average; each gap is from 0 to twice this.
  std::uint64_t seed = 1;
};

/// The cloth, cushions, jaws and pockets of "pool-7ft", "pool-8ft", "pool-9ft", "snooker" or "carom", in metres,
/// kilograms and seconds. The bed runs from (0, 0) at the head to (length, width).
Result<Scene> table_scene(std::string_view table, const std::optional<Rack>& rack = {});

}  // namespace carom
