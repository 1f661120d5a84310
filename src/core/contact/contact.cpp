#include "core/contact/contact.hpp"

#include "core/base/assert.hpp"
#include "core/contact/books.hpp"
#include "core/contact/free_obstacle.hpp"
#include "core/contact/friction.hpp"
#include "core/contact/heat.hpp"

namespace carom::core {

namespace {

/// Applies the friction of an impact, which must come before its normal impulse.
void apply_friction(System& system, const Contact& contact, Parting parting) {
  CAROM_ASSERT(system.laws.has_friction(), "the discs can turn");
  const auto party = [&](Slot slot) {
    Body& body = system.bodies[slot];
    return RoughParty{body.velocity, system.rotations[slot].spin, system.radius(slot), 1 / body.mass};
  };
  Vec2 fixed_velocity;
  double fixed_spin = 0;
  const RoughParty a = party(contact.a);
  const RoughParty b = contact.with_disc ? party(contact.b) : RoughParty{fixed_velocity, fixed_spin, 1, 0};
  if (a.radius == 0 || b.radius == 0) return;  // A point cannot turn, so it is smooth.

  const Vec2 offset = contact.with_disc ? contact.approach.offset : -contact.approach.offset;
  const double distance = norm(offset);
  const double gain = greater(parting.gain(dot(offset, a.velocity - b.velocity), offset), 0.0) / distance;
  const double push = gain / (a.inverse_mass + b.inverse_mass);
  rub(offset / distance, a, b, contact.friction * push, system.laws.rolling_friction * push);
}

}  // namespace

void look_up_rule(const System& system, Contact& contact) {
  CAROM_ASSERT(contact.with_disc == (contact.b < first_obstacle), "the contact knows what b is");
  if (contact.b >= first_part) {
    const Frame& frame = system.obstacles.frame(contact.b);
    contact.surface = frame.motion_at(contact.arm, system.now);
    contact.surface_flight =
        frame.correction == 0 ? contact.surface.velocity : frame.flight_at(contact.arm, system.now).velocity;
    contact.unsteady = !frame.steady;
    if (frame.is_free()) contact.yield = frame.yield_at(contact.arm);
  }
  // A surface that shrinks away is answered as a fixed one, which keeps the energy.
  contact.approach.swell = greater(system.swell(contact.a) + (contact.with_disc ? system.swell(contact.b) : 0), 0.0);
  note_spin(system, contact);
  contact.rule = system.kinds.rule(system.kind_of(contact.a), system.kind_of(contact.b));
  if (contact.rule == nullptr) return;
  const double restitution = contact.rule->restitution.value_or(contact.restitution);
  contact.restitution = contact.with_disc ? lesser(restitution, 1.0) : restitution;
  contact.friction = contact.rule->friction.value_or(contact.friction);
}

Parting driven_parting(const System& system, const Contact& contact, Parting parting) {
  parting.least_speed = greater(parting.least_speed, contact.kick());
  if (!contact.is_driven()) return parting;
  const Approach& approach = contact.approach;
  double speeds = taxicab(contact.surface.velocity) + approach.swell;
  contact.for_each_disc([&](Slot slot) { speeds += taxicab(system.bodies[slot].velocity); });
  const double least = greater(parting.least_speed, 0x1p-44 * speeds);
  if (approach.swell == 0) return {parting.restitution, least};
  return {0, approach.swell + greater(parting.restitution * closing_speed(approach), least)};
}

double bounce_generally(System& system, Contact contact, Parting parting) {
  parting = driven_parting(system, contact, parting);
  if (contact.is_with_free_obstacle()) return bounce_off_free_obstacle(system, contact, parting);
  double* spin = system.laws.has_friction() ? &system.rotations[contact.a].spin : nullptr;
  return in_frame(contact.surface, system.bodies[contact.a].velocity, spin, [&] {
    if (contact.is_thermal()) return emit(system, contact);
    if (contact.friction > 0 && spin != nullptr) apply_friction(system, contact, parting);
    return bounce_plainly(system, contact, parting);
  });
}

}  // namespace carom::core
