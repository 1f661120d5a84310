#include "core/motion/falling.hpp"

#include <algorithm>
#include <utility>

namespace carom::core {

/// `radius` is that of the smaller moving party, and `flight` the time since either's last contact.
Falling::Ruling Falling::rule(const Approach& contact, bool pressed, double restitution, double radius,
                              double flight) const {
  const double rest_speed = RestScale(system_.laws, radius).speed;
  const double closing = closing_speed(contact);
  if (pressed) return {{restitution, rest_speed}, restitution * closing < rest_speed};
  const bool collapsing =
      restitution < 1 && is_collapsing(closing, greater(rest_speed, system_.laws.rest_speed), flight, contact.reach);
  return {{collapsing ? 1 : restitution}, collapsing};
}

/// A disc in a gap of just its own width loses its rattle, and so slips through.
Falling::Ruling Falling::against_fixed(Slot slot, Ruling ruling) const {
  if (system_.motion_states[slot].rattles < rattles_when_pinched || system_.laws.elastic()) return ruling;
  return {{0, ruling.parting.least_speed}, true};
}

bool Falling::end_flights(const Contact& contact) {
  contact.for_each_disc([&](Slot slot) {
    if (!system_.motion_states[slot].asleep) rest_.bring_to_now(slot);
  });
  return true;
}

Response Falling::respond(const Contact& contact) {
  return contact.with_disc ? respond_to_disc(contact) : respond_to_obstacle(contact);
}

void Falling::on_timer(Slot slot) { system_.motion_states[slot].asleep ? rest_.look_again(slot) : leave_end(slot); }

Response Falling::respond_to_disc(const Contact& meeting) {
  System& system = system_;
  const Slot a = meeting.a;
  const Slot b = meeting.b;
  const Approach& contact = meeting.approach;
  const Body& first = system.bodies[a];
  const Body& second = system.bodies[b];
  const Vec2 ground_a = system.motion_states[a].ground;
  const Vec2 ground_b = system.motion_states[b].ground;
  for (const Slot slot : {a, b}) {
    if (!system.motion_states[slot].asleep) rest_.set_flying(slot);
  }
  const double closing = closing_speed(contact);
  system.note_progress(!(closing * meeting.longer_flight > futile_share * contact.reach));
  // A disc that is pushed into its ground pushes back.
  const bool pressed = pressing(contact) > 0 ||
                       greater(dot(contact.offset, ground_a), -dot(contact.offset, ground_b)) > 1e-9 * contact.reach;
  if (!(closing > 0) && !pressed) return {};  // They grazed.

  const double restitution = system.laws.restitution;
  const bool one_sleeps = system.motion_states[a].asleep || system.motion_states[b].asleep;
  const Slot sleeper = system.motion_states[a].asleep ? a : b;
  const Slot mover = a + b - sleeper;
  const double mover_share = system.bodies[mover].mass / (first.mass + second.mass);
  // Two discs alone on level ground meet as on an air table, down to a far lower speed than in a pile.
  const bool on_air_table = (is_level(system.laws, ground_a) || is_level(system.laws, ground_b)) &&
                            rest_.stands_free(a, b) && rest_.stands_free(b, a);
  const RestScale sleeper_scale(system.laws, system.bodies[sleeper].radius);
  const bool stays_asleep = one_sleeps && closing * (1 + restitution) * mover_share <=
                                              (on_air_table ? sleeper_scale.drift_speed() : sleeper_scale.wake_speed());
  const double radius = stays_asleep ? system.bodies[mover].radius : lesser(first.radius, second.radius);
  Ruling ruling = rule(contact, pressed, restitution, radius, meeting.shorter_flight);
  if (stays_asleep) ruling = against_fixed(mover, ruling);
  // Landing again rounds a sliding disc's velocity, which must not be enough to renew this contact.
  if (!pressed && !stays_asleep && (ground_a != Vec2{} || ground_b != Vec2{}))
    ruling.parting.least_speed = 1e-3 * RestScale(system.laws, radius).negligible();
  bool approximated = ruling.approximated || stays_asleep;
  double strength = 0;
  if (stays_asleep) {
    Body& body = system.bodies[mover];
    strength = body.mass * rebound(mover == b ? contact.offset : -contact.offset, ruling.parting, body.velocity);
    settle(mover, closing, on_air_table || is_level(system.laws, contact.offset));
  } else {
    if (one_sleeps) rest_.wake(sleeper);
    strength = bounce(system, meeting, ruling.parting);
    for (const auto& [slot, ground] : {std::pair{a, ground_a}, {b, ground_b}}) {
      const bool grounded = ground != Vec2{} || on_air_table;
      approximated =
          (grounded ? settle(slot, closing, on_air_table) : rest_.try_to_sleep(slot, closing, false)) || approximated;
    }
  }
  if (is_unchanged(a, meeting.a_before) && is_unchanged(b, meeting.b_before)) return {};
  return collision(strength, approximated);
}

Response Falling::respond_to_obstacle(const Contact& meeting) {
  System& system = system_;
  const Slot slot = meeting.a;
  const Approach& contact = meeting.approach;
  const Body& body = system.bodies[slot];
  const double flight = meeting.longer_flight;
  const Line* line = meeting.b < first_part ? nullptr : system.obstacles.part(meeting.b).line();
  const Vec2 outward = contact.offset;
  const bool flat = meeting.b < first_part || line != nullptr;
  rest_.set_flying(slot);
  const double restitution = system.laws.wall_restitution;
  const double closing = closing_speed(contact);
  system.note_progress(!(closing * flight > futile_share * body.radius));
  const bool lands = flat && dot(outward, system.laws.gravity) < 0 &&
                     restitution * closing < RestScale(system.laws, body.radius).speed;
  const bool pressed = flat ? dot(outward, contact.acceleration) < 0 : pressing(contact) > 0;
  if (!(closing > 0) && !pressed && !lands) return {};  // It grazed.

  const Ruling ruling = against_fixed(slot, rule(contact, pressed, restitution, body.radius, flight));
  const double strength = bounce(system, meeting, lands ? Parting{0} : ruling.parting);
  const bool settled = settle(slot, closing, is_level(system.laws, outward));
  if (lands && !system.motion_states[slot].asleep)
    slide(slot, meeting.b, outward, line == nullptr ? 0 : dot(meeting.from_origin, line->along));
  if (is_unchanged(slot, meeting.a_before)) return {};
  return collision(strength, settled || (lands ? restitution > 0 : ruling.approximated));
}

/// To rounding: a disc that merely takes up a lasting contact has not collided.
bool Falling::is_unchanged(Slot slot, Vec2 before) const {
  const Body& body = system_.bodies[slot];
  return taxicab(body.velocity - before) <= 0.01 * RestScale(system_.laws, body.radius).negligible();
}

/// After a contact with something fixed, or on the ground. Returns whether it changed the disc's motion.
bool Falling::settle(Slot slot, double closing, bool on_smooth_ground) {
  const Body& body = system_.bodies[slot];
  const double sideways = std::abs(cross(system_.laws.gravity, body.velocity)) / system_.laws.gravity_strength;
  const bool drifts_on = on_smooth_ground && sideways > RestScale(system_.laws, body.radius).drift_speed();
  return rest_.try_to_sleep(slot, closing, !drifts_on);
}

/// `place` is how far along a segment the disc is.
void Falling::slide(Slot slot, Partner line, Vec2 normal, double place) {
  Body& body = system_.bodies[slot];
  MotionState& motion_state = system_.motion_states[slot];
  const Vec2 along = line < first_part ? turned_left(normal) : system_.obstacles.part(line).line()->along;
  const double speed = dot(body.velocity, along);
  const double pull = dot(system_.laws.gravity, along);
  body.velocity = along * speed;
  motion_state.acceleration = along * pull;
  motion_state.ground = normal;
  if (line < first_part) return;
  // It leaves a little past the end, where it is surely clear of this segment and on any that continues it.
  const double beyond = 4 * slack(body) + 0x1p-36 * taxicab(system_.obstacles.period());
  motion_state.until =
      system_.now + lesser(wait_to_close(place + beyond, speed, pull),
                           wait_to_close(system_.obstacles.part(line).length() + beyond - place, -speed, -pull));
}

/// Slides on if the ground continues, and otherwise flies.
void Falling::leave_end(Slot slot) {
  const Vec2 ground = system_.motion_states[slot].ground;
  rest_.launch(slot);
  system_.note_progress(false);
  const Obstacles& obstacles = system_.obstacles;
  const Body& body = system_.bodies[slot];
  const double touching = 1e-10 * body.radius + slack(body);
  constexpr double straight = 1e-5;  // Radians: the kink between two segments that were typed as collinear.
  Partner next = nobody;
  Vec2 next_normal;
  double next_place = 0;
  rest_.for_each_part_near(slot, touching, [&](Partner partner) {
    const ObstaclePart& part = obstacles.part(partner);
    if (part.line() == nullptr || partner >= next || std::abs(dot(part.line()->along, ground)) > straight) return;
    obstacles.for_each_shift(body.position, part.bounds(), 2 * (body.radius + touching), [&](Vec2 shift) {
      const Vec2 offset = body.position - shift - part.origin;
      const Vec2 normal = part.line()->outward(offset);
      const double place = dot(offset, part.line()->along);
      const double ahead = dot(body.velocity, part.line()->along) > 0 ? part.length() - place : place;
      if (dot(normal, ground) <= 0 || std::abs(dot(offset, normal) - body.radius) > touching || ahead <= 0 ||
          ahead > part.length() + straight * body.radius + touching) {
        return;
      }
      next = partner;
      next_normal = normal;
      next_place = place;
    });
  });
  if (next != nobody) slide(slot, next, next_normal, next_place);
}

}  // namespace carom::core
