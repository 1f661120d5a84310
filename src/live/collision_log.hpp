#pragma once

#include <optional>
#include <vector>

#include "carom/world.hpp"

namespace carom::live {

/// The collision records of one world, as its user sees them. A step needs the record of its collision even while the
/// user records nothing, and must leave the user's records in place, so both go through this log.
class CollisionLog {
 public:
  /// Turns the user's recording on or off.
  void record(World& world, bool on);
  /// Gives the user's records since the last call, in the order they happened.
  [[nodiscard]] std::vector<Collision> take(World& world);
  /// Stops just after the next collision and gives it, or stops at `latest` if none comes by then, or where
  /// `keep_going` says. With `between`, only a contact between those kinds counts.
  Result<std::optional<Collision>> step(World& world, double latest, const KeepGoing& keep_going = {},
                                        const std::optional<KindPair>& between = {});
  /// Puts `next` in the place of `world`. The records so far are kept, and recording goes on.
  void replace_world(World& world, World next);

 private:
  void collect(World& world);

  bool recording_ = false;
  std::vector<Collision> collected_;  ///< These were taken from the world, but not yet by the user.
};

}  // namespace carom::live
