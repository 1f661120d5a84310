#include "core/state/system.hpp"

namespace carom::core {

Vec2 System::unwrapped_position(Slot slot) const {
  return position(slot) + Vec2{laps_of(slot).x * obstacles.period().x, laps_of(slot).y * obstacles.period().y};
}

Vec2 System::wrap_from_outside(Slot slot, Vec2 point) {
  const Vec2 inside = obstacles.wrapped(point);
  const Vec2 taken = point - inside;
  const Vec2 inverse = obstacles.inverse_period();
  if (slot >= laps.size()) laps.resize(bodies.size());
  laps[slot] = laps[slot] + Vec2{rounded(taken.x * inverse.x), rounded(taken.y * inverse.y)};
  return inside;
}

double System::action(Slot slot) const {
  if (!laws.accelerates()) return straight_action(slot);
  const double span = now - greater(bodies[slot].time, sums.start);
  const Vec2 change = motion_states[slot].acceleration * span;
  const Vec2 mean = velocity(slot) - change / 2;
  return bodies[slot].mass * (dot(mean, mean) + dot(change, change) / 12) * span;
}

void System::record(Slot a, Partner b, Vec2 offset, double strength, Vec2 a_before, Vec2 b_before) {
  const Body& body = bodies[a];
  const double distance = norm(offset);
  Collision& collision = records.emplace_back();
  collision.time = now;
  collision.a = a;
  collision.normal = offset / distance + Vec2{};  // Adding zero turns -0 into 0.
  collision.point = obstacles.wrapped(body.position + collision.normal * body.radius);
  collision.impulse = strength * distance;
  collision.a_before = a_before;
  collision.a_after = body.velocity;
  if (b < first_obstacle) {
    collision.b = b;
    collision.b_before = b_before;
    collision.b_after = bodies[b].velocity;
  } else if (b < first_part) {
    collision.b = b - first_obstacle;
    collision.b_is = Party::wall;
  } else {
    collision.b = obstacles.part(b).index;
    collision.b_is = obstacles.part(b).party;
  }
}

}  // namespace carom::core
