#pragma once

#include <cstdint>
#include <vector>

#include "carom/records.hpp"
#include "core/base/aligned_vector.hpp"
#include "core/state/body.hpp"
#include "core/state/columns.hpp"
#include "core/state/laws.hpp"
#include "core/state/motion_state.hpp"
#include "core/state/obstacles.hpp"
#include "core/state/pressure_sums.hpp"
#include "core/state/seam_log.hpp"

namespace carom::core {

/// A contact is futile if it closed less than this share of the contact distance since both parties' last ones.
inline constexpr double futile_share = 1e-9;

/// All that the future depends on, and what is counted on the way. The grid and the queue are derived from it.
struct System : Columns {
  static constexpr std::int64_t uncounted = std::int64_t{1} << 40;

  double now = 0;
  AlignedVector<Body> bodies;

  Laws laws;
  Obstacles obstacles;

  Counts counts;
  /// Rises with each contact that got nowhere and falls with each other one. The event budget is a limit on it.
  std::uint64_t futile_contacts = 0;
  SeamLog* seam_log = nullptr;
  bool recording = false;
  /// Discs other than its parties that the last event changed, and any that it removed. The event loop empties it.
  std::vector<Slot> disturbed;
  std::vector<Collision> records;  ///< With slots in place of ids.
  PressureSums sums;
  double energy_of_laps = 0;  ///< Potential energy that wrapping into a periodic box has hidden.
  std::size_t removed = 0;    ///< Slots whose discs have been removed or pocketed.
  /// While a run waits for rest, the balls that have a timer. Otherwise too many to count down.
  std::int64_t unsettled = uncounted;

  /// Gives the system that many slots, in every column that its laws and its box call for.
  void resize(std::size_t slots);

  /// Removes a disc in the course of an event.
  void remove(Slot slot) {
    bodies[slot].mass = 0;
    ++removed;
    disturbed.push_back(slot);
  }

  /// The position at `now`, not wrapped into a periodic box.
  [[nodiscard]] Vec2 position(Slot slot) const {
    return laws.accelerates() ? kinematics_at(bodies[slot], motion_states[slot], now).position
                              : bodies[slot].position_at(now);
  }
  [[nodiscard]] Vec2 velocity(Slot slot) const {
    return laws.accelerates() ? kinematics_at(bodies[slot], motion_states[slot], now).velocity : bodies[slot].velocity;
  }
  [[nodiscard]] Vec2 laps_of(Slot slot) const { return laps.empty() ? Vec2{} : laps[slot]; }
  /// The position as if no periodic edge had ever wrapped it.
  [[nodiscard]] Vec2 unwrapped_position(Slot slot) const;
  /// Wraps a position that is about to be stored in a slot, and counts the laps.
  Vec2 wrap(Slot slot, Vec2 point) {
    if (minimal_build) return obstacles.wrapped(point);
    return obstacles.is_wrapped(point) ? point : wrap_from_outside(slot, point);
  }
  Vec2 wrap_from_outside(Slot slot, Vec2 point);
  /// The integral of m v² over the disc's present flight, since the sums's start.
  [[nodiscard]] double action(Slot slot) const;
  /// Gives what `action` does, for a flight that is known to be straight.
  [[nodiscard]] double straight_action(Slot slot) const {
    const Body& body = bodies[slot];
    return body.mass * dot(body.velocity, body.velocity) * (now - greater(body.time, sums.start));
  }

  /// A table has no box, and so no pressure. Its shots are quicker without the sums.
  [[nodiscard]] bool keeps_sums() const { return !laws.has_cloth() || obstacles.box(); }

  [[nodiscard]] std::uint64_t contacts() const {
    return counts.collisions + counts.obstacle_collisions + counts.pocketed;
  }

  void note_progress(bool futile) { futile_contacts += futile ? 1 : (futile_contacts > 0 ? -1 : 0); }
  /// Energy runs out, so contacts that spend a fair share of it cannot go on for ever.
  void note_dissipation(double closing_speed) {
    futile_contacts = closing_speed >= laws.rest_speed && closing_speed > 0 ? 0 : futile_contacts;
  }
};

}  // namespace carom::core
