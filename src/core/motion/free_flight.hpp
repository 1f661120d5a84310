#pragma once

#include <span>

#include "core/contact/contact_time.hpp"
#include "core/contact/response.hpp"
#include "core/state/system.hpp"

namespace carom::core {

/// Between contacts discs fly straight. This is one kind of motion for the event loop, which asks it when things
/// touch and tells it when they do. It knows nothing of grids or queues.
class FreeFlight {
 public:
  /// Balls may then be pocketed, and a run may wait for them to rest.
  static constexpr bool on_cloth = false;

  explicit FreeFlight(System& system) : system_(system) {}

  /// The first event that involves no other disc and no part.
  [[nodiscard]] Hit own_event(Slot slot) const {
    return system_.obstacles.has_walls() ? first_wall(system_.bodies[slot], system_.obstacles) : Hit{};
  }
  /// With b moved by `-shift`. Times after `horizon` need not be found.
  [[nodiscard]] double pair_time(Slot a, Slot b, Vec2 shift, double /*horizon*/) const {
    return contact_time(system_.bodies[a], system_.bodies[b], shift);
  }
  /// With the disc moved by `-shift`.
  [[nodiscard]] double part_time(Slot slot, Partner part, Vec2 shift, double /*horizon*/) const {
    return contact_time(system_.bodies[slot], system_.obstacles.part(part), shift, system_.obstacles);
  }

  /// Resolves a contact at the system's `now`. a is below b.
  void collide(Slot a, Slot b);
  void strike(Slot slot, Partner obstacle);

  /// Discs other than the parties that the last event changed.
  [[nodiscard]] static std::span<const Slot> disturbed() { return {}; }

 protected:
  System& system_;

 private:
  void rewrite(Slot slot);
  /// Ends the flights of a contact's parties. Returns whether the contact is this system's to count.
  bool end_flights(Slot a, Partner b);
};

/// In a box two diameters wide, discs can touch on both sides at once: this gives the side on which they approach.
Vec2 approaching_image(const Obstacles& obstacles, Vec2 offset, Vec2 relative_velocity, double reach);

inline void FreeFlight::rewrite(Slot slot) {
  Body& body = system_.bodies[slot];
  if (!minimal_build && system_.seam_log != nullptr) system_.seam_log->note(slot, body, system_.now, system_.obstacles);
  body.position = system_.wrap(slot, body.position_at(system_.now));
  body.time = system_.now;
  ++body.changes;
}

inline bool FreeFlight::end_flights(Slot a, Partner b) {
  const auto action_of = [&](Slot slot) { return system_.straight_action(slot); };
  const bool cooling = !system_.laws.elastic();
  const double action = cooling ? action_of(a) + (b < first_obstacle ? action_of(b) : 0) : 0;
  rewrite(a);
  if (b < first_obstacle) rewrite(b);
  const bool counted = system_.seam_log == nullptr || system_.seam_log->owns(system_.bodies[a].position);
  if (!minimal_build && cooling && counted) system_.sums.add_action(action);
  return counted;
}

inline void FreeFlight::collide(Slot a, Slot b) {
  System& system = system_;
  Body& first = system.bodies[a];
  Body& second = system.bodies[b];
  const double shorter_flight = system.now - greater(first.time, second.time);
  const double longer_flight = system.now - lesser(first.time, second.time);
  const bool counted = end_flights(a, b);

  const Vec2 first_before = first.velocity;
  const Vec2 second_before = second.velocity;
  const Vec2 relative = second_before - first_before;
  const double reach = first.radius + second.radius;
  Vec2 offset = second.position - first.position;
  // Testing first keeps the rounding to whole periods out of the chain that the next search waits for.
  if (dot(offset, offset) > system.obstacles.surely_shortest()) [[unlikely]] {
    offset = system.obstacles.shortest(offset);
  }
  if (dot(offset, relative) >= 0) [[unlikely]] {
    offset = approaching_image(system.obstacles, second.position - first.position, relative, reach);
  }
  const double approach = -dot(offset, relative);
  system.note_progress(approach * longer_flight <= futile_share * reach * reach);
  if (approach <= 0) return;  // They grazed.

  const Laws& laws = system.laws;
  const bool collapsing =
      laws.restitution < 1 && is_collapsing(approach / reach, laws.rest_speed, shorter_flight, reach);
  if (laws.restitution < 1) system.note_dissipation(approach / reach);
  const Parting parting{collapsing ? 1 : laws.restitution};
  const double strength = exchange(offset, parting, first.mass, second.mass, first.velocity, second.velocity);
  if (!counted) return;
  ++system.counts.collisions;
  system.counts.approximated_collisions += collapsing ? 1 : 0;
  if (minimal_build) return;
  system.sums.add_virial(system.now, strength * dot(offset, offset));
  if (system.recording) system.record(a, b, offset, strength, first_before, second_before);
}

}  // namespace carom::core
