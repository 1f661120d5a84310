#include "core/motion/on_cloth.hpp"

#include <algorithm>

#include "core/contact/images.hpp"
#include "core/loop/event_loop.hpp"
#include "core/motion/cloth_phases.hpp"
#include "core/motion/free_flight.hpp"

namespace carom::core {
namespace {

/// In radii above or below the centre. A ball would wedge under a higher nose, or ride over a lower one.
constexpr double steepest_nose = 0.7;

}  // namespace

const Kernel& on_cloth() { return kernel_for<OnCloth>; }

Ball OnCloth::ball(Slot slot) const {
  Body& body = system_.bodies[slot];
  return {body.velocity, system_.spins[slot].spin, body.radius, body.mass};
}

double OnCloth::rest_speed(double radius) const {
  const Laws& laws = system_.laws;
  return laws.rest_speed_given ? laws.rest_speed : 1e-3 * std::sqrt(laws.cloth.g * radius);
}

/// Twice their kinetic energy.
double OnCloth::energy_of(std::initializer_list<Slot> parties) const {
  double sum = 0;
  for (const Slot slot : parties) {
    const Ball one = ball(slot);
    sum += one.mass * (dot(one.velocity, one.velocity) + spin_energy(one.spin, one.radius));
  }
  return sum;
}

double OnCloth::part_time(Slot slot, Partner partner, Vec2 shift, double horizon) const {
  const ObstaclePart& part = system_.obstacles.part(partner);
  if (part.party == Party::pocket) {
    const Body& body = system_.bodies[slot];
    const Vec2 offset = body.position - shift - part.origin;
    if (dot(offset, offset) < part.radius * part.radius) return body.time;
  }
  return CurvedPaths::part_time(slot, partner, shift, horizon);
}

/// `press` is the acceleration that holds the parties together, and `flight` the time since either's last event.
OnCloth::Ruling OnCloth::rule(const Approach& contact, double press, double restitution, double flight,
                              std::initializer_list<Slot> parties) const {
  double radius = never;
  double fastest = 0;
  for (const Slot slot : parties) {
    const Ball one = ball(slot);
    radius = lesser(radius, one.radius);
    fastest = std::max({fastest, taxicab(one.velocity), taxicab({one.spin.x, one.spin.y}) * one.radius});
  }
  const double rest = rest_speed(radius);
  const double closing = closing_speed(contact);
  // Where only rounding presses them, as for a ball that runs along a cushion, the least of hops will do.
  const double hop = press > 0 ? rest * std::clamp(1e3 * press / system_.laws.cloth.g, 1e-6, 1.0) : 0;
  if (press > 0 && restitution * closing < hop) return {{restitution, hop}, false, fastest < rest, true};
  if (!is_collapsing(closing, rest, flight, contact.reach)) return {{restitution}};
  return {{1}, true, fastest < rest, true};
}

/// Ends a contact by `respond`, which returns its strength.
template <class Respond>
double OnCloth::resolve(const Ruling& ruling, std::initializer_list<Slot> parties, const Respond& respond) {
  const bool hops = ruling.parting.least_speed > 0;
  const double before = hops ? energy_of(parties) : 0;
  const double strength = respond();
  const double after = hops ? energy_of(parties) : 0;
  // A hop is paid for out of the balls' own motion.
  const double kept = ruling.halts ? 0 : (after > before ? std::sqrt(before / after) : 1);
  for (const Slot slot : parties) {
    const Ball one = ball(slot);
    one.velocity = one.velocity * kept;
    one.spin = {one.spin.x * kept, one.spin.y * kept, ruling.halts ? one.spin.z : one.spin.z * kept};
    begin_phase(system_, slot);
  }
  system_.counts.approximated_collisions += ruling.approximated ? 1 : 0;
  return strength;
}

void OnCloth::collide(Slot a, Slot b) {
  System& system = system_;
  const Body& first = system.bodies[a];
  const Body& second = system.bodies[b];
  const double shorter_flight = system.now - greater(first.time, second.time);
  const double longer_flight = system.now - lesser(first.time, second.time);
  bring_to_now(system, a);
  bring_to_now(system, b);
  const Vec2 first_before = first.velocity;
  const Vec2 second_before = second.velocity;
  Approach contact{system.obstacles.shortest(second.position - first.position), second_before - first_before,
                   system.motion_states[b].acceleration - system.motion_states[a].acceleration,
                   first.radius + second.radius};
  if (dot(contact.offset, contact.velocity) >= 0) {
    contact.offset =
        approaching_image(system.obstacles, second.position - first.position, contact.velocity, contact.reach);
  }
  const double closing = closing_speed(contact);
  const double press = pressing(contact) / contact.reach;
  system.note_progress(!(closing * longer_flight > futile_share * contact.reach));
  if (!(closing > 0) && !(press > 0)) {  // They grazed.
    begin_phase(system, a);
    begin_phase(system, b);
    return;
  }

  const Ruling ruling = rule(contact, press, system.laws.restitution, shorter_flight, {a, b});
  const double friction = ruling.smooth ? 0 : system.laws.ball_friction;
  const double strength = resolve(
      ruling, {a, b}, [&] { return exchange_with_throw(contact.offset, ruling.parting, friction, ball(a), ball(b)); });
  ++system.counts.collisions;
  if (system.obstacles.box()) system.sums.add_virial(system.now, strength * dot(contact.offset, contact.offset));
  if (system.recording) system.record(a, b, contact.offset, strength, first_before, second_before);
}

void OnCloth::strike(Slot slot, Partner obstacle) {
  System& system = system_;
  if (obstacle == timer) return end_phase(system, slot);
  const Body& body = system.bodies[slot];
  const double flight = system.now - body.time;
  const ObstaclePart* part = obstacle < first_part ? nullptr : &system.obstacles.part(obstacle);
  const Vec2 outward = outward_from(*this, system, slot, obstacle);
  bring_to_now(system, slot);
  if (part != nullptr && part->party == Party::pocket) return sink(slot, obstacle, outward);

  const Vec2 before = body.velocity;
  const Approach contact{outward, before, system.motion_states[slot].acceleration, body.radius};
  const double closing = closing_speed(contact);
  const bool round = part != nullptr && part->is_circle();
  const double press = round ? pressing(contact) / norm(outward) : -dot(outward, contact.acceleration);
  system.note_progress(!(closing * flight > futile_share * body.radius));
  if (!(closing > 0) && !(press > 0)) return begin_phase(system, slot);  // It grazed.

  const Laws& laws = system.laws;
  const Ruling ruling = rule(contact, press, laws.wall_restitution, flight, {slot});
  const double friction = ruling.smooth ? 0 : laws.cushion_friction;
  const double nose = ruling.smooth || !laws.cushion_height ? 0 : *laws.cushion_height / body.radius - 1;
  const double strength = resolve(ruling, {slot}, [&] {
    return rebound_from_cushion(outward, ruling.parting, friction, std::clamp(nose, -steepest_nose, steepest_nose),
                                ball(slot));
  });
  ++system.counts.obstacle_collisions;
  if (part == nullptr) system.sums.add_wall_impulse(system.now, std::abs(strength));
  if (system.recording) system.record(slot, obstacle, -outward, strength, before, {});
}

void OnCloth::sink(Slot slot, Partner pocket, Vec2 from_pocket) {
  System& system = system_;
  Body& body = system.bodies[slot];
  const Vec2 before = body.velocity;
  body.velocity = {};
  system.spins[slot] = {};
  begin_phase(system, slot);
  ++system.counts.pocketed;
  if (system.recording) {
    system.record(slot, pocket, norm(from_pocket) > 0 ? -from_pocket : Vec2{1, 0}, 0, before, {});
    system.records.back().point = body.position;
  }
  body.mass = 0;
  ++system.removed;
}

}  // namespace carom::core
