#pragma once

#include <cstdint>
#include <vector>

#include "carom/records.hpp"
#include "core/base/aligned_vector.hpp"
#include "core/state/body.hpp"
#include "core/state/laws.hpp"
#include "core/state/motion_state.hpp"
#include "core/state/obstacles.hpp"
#include "core/state/pressure_sums.hpp"
#include "core/state/seam_log.hpp"

namespace carom::core {

/// A contact is futile if it closed less than this share of the contact distance since both parties' last ones.
inline constexpr double futile_share = 1e-9;

/// All that the future depends on, and what is counted on the way. The grid and the queue are derived from it.
struct System {
  static constexpr std::int64_t uncounted = std::int64_t{1} << 40;

  double now = 0;
  AlignedVector<Body> bodies;
  AlignedVector<MotionState> motion_states;  ///< Empty in free flight.
  Laws laws;
  Obstacles obstacles;

  Counts counts;
  /// Rises with each contact that got nowhere and falls with each other one. The event budget is a limit on it.
  std::uint64_t futile_contacts = 0;
  SeamLog* seam_log = nullptr;
  bool recording = false;
  std::vector<Collision> records;  ///< With slots in place of ids.
  PressureSums sums;
  double energy_of_laps = 0;  ///< Potential energy that wrapping into a periodic box has hidden.
  /// By slot, the periods that wrapping has taken off its position. Empty or short until it is needed.
  std::vector<Vec2> laps;
  std::vector<BallSpin> spins;  ///< Empty without cloth.
  std::size_t removed = 0;      ///< Slots whose discs have been removed or pocketed.
  /// While a run waits for rest, the balls that have a timer. Otherwise too many to count down.
  std::int64_t unsettled = uncounted;

  /// Not wrapped into a periodic box.
  [[nodiscard]] Vec2 position(Slot slot) const {
    return laws.accelerates() ? kinematics_at(bodies[slot], motion_states[slot], now).position
                              : bodies[slot].position_at(now);
  }
  [[nodiscard]] Vec2 velocity(Slot slot) const {
    return laws.accelerates() ? kinematics_at(bodies[slot], motion_states[slot], now).velocity : bodies[slot].velocity;
  }
  [[nodiscard]] Vec2 laps_of(Slot slot) const { return slot < laps.size() ? laps[slot] : Vec2{}; }
  /// As if no periodic edge had ever wrapped it.
  [[nodiscard]] Vec2 unwrapped_position(Slot slot) const;
  /// Wraps a position that is about to be stored in a slot, and counts the laps.
  Vec2 wrap(Slot slot, Vec2 point) {
    if (minimal_build) return obstacles.wrapped(point);
    return obstacles.is_wrapped(point) ? point : wrap_from_outside(slot, point);
  }
  Vec2 wrap_from_outside(Slot slot, Vec2 point);
  /// The integral of m v² over the disc's present flight, since the sums's start.
  [[nodiscard]] double action(Slot slot) const;
  /// The same, if the flight is known to be straight.
  [[nodiscard]] double straight_action(Slot slot) const {
    const Body& body = bodies[slot];
    return body.mass * dot(body.velocity, body.velocity) * (now - greater(body.time, sums.start));
  }

  void note_progress(bool futile) { futile_contacts += futile ? 1 : (futile_contacts > 0 ? -1 : 0); }
  /// Energy runs out, so contacts that spend a fair share of it cannot go on for ever.
  void note_dissipation(double closing_speed) {
    futile_contacts = closing_speed >= laws.rest_speed && closing_speed > 0 ? 0 : futile_contacts;
  }

  /// Appends a record of a contact that has just been resolved. `offset` points from a towards b, and the impulse
  /// is `strength` times its length.
  void record(Slot a, Partner b, Vec2 offset, double strength, Vec2 a_before, Vec2 b_before);
};

}  // namespace carom::core
