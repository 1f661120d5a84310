#include "core/state/system.hpp"

namespace carom::core {

void System::resize(std::size_t slots) {
  bodies.resize(slots);
  if (minimal_build) return;
  if (laws.accelerates()) motion_states.resize(slots);
  if (laws.has_cloth()) spins.resize(slots);
  if (obstacles.period() != Vec2{}) laps.resize(slots);
}

Vec2 System::unwrapped_position(Slot slot) const {
  return position(slot) + Vec2{laps_of(slot).x * obstacles.period().x, laps_of(slot).y * obstacles.period().y};
}

Vec2 System::wrap_from_outside(Slot slot, Vec2 point) {
  const Vec2 inside = obstacles.wrapped(point);
  const Vec2 taken = point - inside;
  const Vec2 inverse = obstacles.inverse_period();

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

}  // namespace carom::core
