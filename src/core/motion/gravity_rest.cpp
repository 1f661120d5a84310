#include "core/motion/gravity_rest.hpp"

#include <algorithm>

namespace carom::core {
namespace {

/// Whether some pushes can balance a weight: one from straight below, or two from either side that are less than
/// half a turn apart.
class Balance {
 public:
  /// At the tip of a cusp the pushes are opposite to within rounding, yet hold what has `jammed` there.
  Balance(Vec2 up, bool jammed) : up_(up), least_lift_(jammed ? -1e-4 : level) {}

  void add(Vec2 unit_push) {
    const double aside = cross(up_, unit_push);
    const double lift = dot(up_, unit_push);
    if (aside > -level) left_ = std::max(left_, lift);
    if (aside < level) right_ = std::max(right_, lift);
  }
  [[nodiscard]] bool holds() const { return left_ + right_ > least_lift_; }

 private:
  static constexpr double level = 1e-9;  // Radians.
  Vec2 up_;
  double least_lift_;
  double left_ = -1;  // The most lift from each side.
  double right_ = -1;
};

}  // namespace

void Rest::launch(Slot slot) {
  bring_to_now(slot);
  set_flying(slot);
}

void Rest::bring_to_now(Slot slot) {
  Body& body = system_.bodies[slot];
  MotionState& motion_state = system_.motion_states[slot];
  system_.sums.add_action(system_.action(slot));
  const Kinematics phase = kinematics_at(body, motion_state, system_.now);
  body.position = system_.wrap(slot, phase.position);
  system_.energy_of_laps += body.mass * dot(system_.laws.gravity, body.position - phase.position);
  body.velocity = phase.velocity;
  body.time = system_.now;
  ++body.changes;
}

void Rest::set_flying(Slot slot) {
  const Body& body = system_.bodies[slot];
  MotionState& motion_state = system_.motion_states[slot];
  if (motion_state.asleep)
    motion_state = {.anchor = body.position, .anchored_at = system_.now, .rattling_since = system_.now};
  motion_state.acceleration = system_.laws.gravity;
  motion_state.ground = {};
  motion_state.until = never;
}

void Rest::collect_near(Slot slot, double gap, std::vector<Partner>& near) const {
  if (grid_ != nullptr) {
    grid_->collect_near(system_.position(slot), system_.bodies[slot].radius + gap, near);
    return;
  }
  near.clear();
  for (Slot other = 0; other < system_.bodies.size(); ++other) {
    if (!system_.bodies[other].removed()) near.push_back(other);
  }
  for (Partner i = 0; i < system_.obstacles.parts().size(); ++i) near.push_back(first_part + i);
}

/// Visits all that touches a disc, perhaps more than once, with the direction of its push.
template <class Visit>
void Rest::for_each_touch(Slot slot, std::vector<Partner>& near, Visit&& visit) const {
  const Obstacles& obstacles = system_.obstacles;
  const Vec2 centre = system_.position(slot);
  const double radius = system_.bodies[slot].radius;
  const double gap = RestScale(system_.laws, radius).gap();
  const auto touch = [&](Partner other, Vec2 offset, double reach) {
    if (const double distance = norm(offset); distance > 0 && distance <= reach) visit(other, offset / distance);
  };
  for (unsigned wall = 0; wall < 4; ++wall) {
    if (obstacles.wall_distance(wall, centre) <= radius + gap)
      visit(first_obstacle + wall, Obstacles::wall_normal(wall));
  }
  collect_near(slot, gap, near);
  for (const Partner other : near) {
    if (other >= first_obstacle) {
      const ObstaclePart& part = obstacles.part(other);
      obstacles.for_each_shift(centre, part.bounds(), radius + 2 * gap, [&](Vec2 shift) {
        touch(other, part.offset_to(centre - shift), radius + part.thickness() + gap);
      });
    } else if (const double other_radius = system_.bodies[other].radius; other != slot && radius + other_radius > 0) {
      // The smaller disc's gap, so that touching is mutual.
      const double reach =
          radius + other_radius + (other_radius < radius ? RestScale(system_.laws, other_radius).gap() : gap);
      const Vec2 offset = centre - system_.position(other);
      obstacles.for_each_shift(offset, {}, reach + gap, [&](Vec2 shift) { touch(other, offset - shift, reach); });
    }
  }
}

Rest::Held Rest::how_held(Slot slot) {
  Balance by_anything(-system_.laws.gravity / system_.laws.gravity_strength,
                      system_.motion_states[slot].rattles >= rattles_when_jammed);
  Balance by_fixed = by_anything;
  for_each_touch(slot, near_, [&](Partner other, Vec2 push) {
    by_anything.add(push);
    if (other >= first_obstacle || system_.motion_states[other].asleep) by_fixed.add(push);
  });
  if (by_fixed.holds()) return Held::firmly;
  return by_anything.holds() ? Held::by_waking_discs : Held::not_at_all;
}

bool Rest::stands_free(Slot slot, Slot partner) {
  bool grounded = false;
  bool hemmed = false;
  for_each_touch(slot, near_, [&](Partner other, Vec2 push) {
    const bool ground = other >= first_obstacle && is_level(system_.laws, push) && dot(push, system_.laws.gravity) < 0;
    grounded = grounded || ground;
    hemmed = hemmed || (!ground && other != partner);
  });
  return grounded && !hemmed;
}

bool Rest::try_to_sleep(Slot slot, double closing_speed, bool met_something_fixed) {
  Body& body = system_.bodies[slot];
  MotionState& motion_state = system_.motion_states[slot];
  const RestScale scale(system_.laws, body.radius);
  const bool moved = norm(system_.obstacles.shortest(body.position - motion_state.anchor)) > scale.dwell_distance();
  if (moved) {
    motion_state.anchor = body.position;
    motion_state.anchored_at = system_.now;
  }
  if (system_.now - motion_state.rattling_since > scale.moment() || moved) {
    motion_state.rattling_since = system_.now;
    motion_state.rattles = 0;
  }
  motion_state.rattles += closing_speed < greater(scale.wake_speed(), system_.laws.rest_speed) ? slow_rattle : 1;
  const bool jammed = motion_state.rattles >= rattles_when_jammed;
  const bool slow = norm(body.velocity) < scale.sleep_speed();
  if (jammed && !slow && system_.laws.elastic()) {
    // It must keep its energy. From ever deeper in a wedge, a disc comes back the way it came.
    if (met_something_fixed) body.velocity = -body.velocity;
    motion_state.rattles = 0;
    return met_something_fixed;
  }
  const bool dwelt = system_.now - motion_state.anchored_at >= scale.dwell_time();
  if (!jammed && !(slow && (dwelt || met_something_fixed))) return false;
  const Held held = how_held(slot);
  if (!jammed && (held == Held::not_at_all || (held == Held::by_waking_discs && !dwelt))) return false;
  body.velocity = motion_state.acceleration = motion_state.ground = {};
  motion_state.until = held == Held::firmly ? never : system_.now + scale.dwell_time();
  motion_state.asleep = true;
  return true;
}

void Rest::look_again(Slot slot) {
  const double later = system_.now + RestScale(system_.laws, system_.bodies[slot].radius).dwell_time();
  switch (how_held(slot)) {
    case Held::firmly: system_.motion_states[slot].until = never; break;
    case Held::by_waking_discs: system_.motion_states[slot].until = later; break;
    case Held::not_at_all: wake(slot); break;
  }
}

// Waking only ever takes support away, so the order in which neighbours come up does not change who ends awake.
void Rest::wake(Slot slot) {
  std::vector<Slot>& disturbed = system_.disturbed;
  std::size_t next = disturbed.size();
  launch(slot);
  disturbed.push_back(slot);
  for (; next < disturbed.size(); ++next) {
    for_each_touch(disturbed[next], near_woken_, [&](Partner other, Vec2 /*push*/) {
      if (other >= first_obstacle || !system_.motion_states[other].asleep || how_held(other) == Held::firmly) return;
      launch(other);
      disturbed.push_back(other);
    });
  }
}

}  // namespace carom::core
