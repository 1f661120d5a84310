#include "core/motion/free_flight.hpp"

#include "core/contact/images.hpp"
#include "core/state/overlap_tolerance.hpp"

namespace carom::core {

Vec2 approaching_image(const Obstacles& obstacles, Vec2 offset, Vec2 relative_velocity, double reach) {
  Vec2 best = obstacles.shortest(offset);
  const double touching = reach * (1 + overlap_tolerance);
  obstacles.for_each_shift(offset, {}, touching, [&](Vec2 shift) {
    const Vec2 image = offset - shift;
    if (norm(image) <= touching && dot(image, relative_velocity) < dot(best, relative_velocity)) best = image;
  });
  return best;
}

void FreeFlight::strike(Slot slot, Partner obstacle) {
  System& system = system_;
  Body& body = system.bodies[slot];
  const double flight = system.now - body.time;
  const Vec2 outward = outward_from(*this, system, slot, obstacle);
  const bool counted = end_flights(slot, obstacle);

  const Vec2 before = body.velocity;
  const double approach = -dot(outward, before);
  const double length = norm(outward);
  system.note_progress(approach * flight <= futile_share * body.radius * length);
  if (approach <= 0) return;  // It grazed.

  const Laws& laws = system.laws;
  const bool collapsing =
      laws.wall_restitution < 1 && is_collapsing(approach / length, laws.rest_speed, flight, body.radius);
  const double strength = body.mass * rebound(outward, {collapsing ? 1 : laws.wall_restitution}, body.velocity);
  if (!counted) return;
  ++system.counts.obstacle_collisions;
  system.counts.approximated_collisions += collapsing ? 1 : 0;
  if (!minimal_build && obstacle < first_part) system.sums.add_wall_impulse(system.now, strength);
  if (!minimal_build && system.recording) system.record(slot, obstacle, -outward, strength, before, {});
}

}  // namespace carom::core
