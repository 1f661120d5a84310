#pragma once

#include <vector>

#include "carom/scene.hpp"
#include "core/state/body.hpp"
#include "core/state/obstacles.hpp"

namespace carom::core {

/// One stretch of free flight, whole: two runs that agree on it agree on the disc for that time.
struct Leg {
  Slot slot = 0;
  Vec2 position;
  Vec2 velocity;
  double from = 0;
  double until = 0;
  bool operator==(const Leg&) const = default;
};

/// Set on a system that stands in for one tile of a larger one. It says which contacts are the tile's to count,
/// and keeps the flights that may have come near the tile's edge.
struct SeamLog {
  Region own;       ///< Half open, and infinite on the outside of a box with walls or of the open plane.
  Vec2 centre;      ///< Picks the periodic image.
  double band = 0;  ///< Flights within this distance of the edge are kept.
  double start = 0;
  std::vector<Leg> legs;
  bool chained = false;  ///< Some disc had two contacts at one instant, so time alone does not order them.

  [[nodiscard]] bool owns(Vec2 point) const {
    return point.x >= own.from.x && point.x < own.to.x && point.y >= own.from.y && point.y < own.to.y;
  }

  /// The flight of `body` ends at `time`.
  void note(Slot slot, const Body& body, double time, const Obstacles& obstacles) {
    Vec2 end = body.position_at(time);
    end = end - obstacles.nearest_shift(end - centre);
    const double depth =
        lesser(lesser(end.x - own.from.x, own.to.x - end.x), lesser(end.y - own.from.y, own.to.y - end.y));
    const double flown = taxicab(body.velocity) * (time - greater(body.time, start));
    if (std::abs(depth) <= flown + band) legs.push_back({slot, body.position, body.velocity, body.time, time});
    chained = chained || body.time == time;
  }
};

}  // namespace carom::core
