#include "core/contact/contact.hpp"

#include "core/contact/friction.hpp"

namespace carom::core {

void apply_friction(System& system, const Contact& contact, Parting parting) {
  const auto party = [&](Slot slot) {
    Body& body = system.bodies[slot];
    return RoughParty{body.velocity, system.rotations[slot].spin, body.radius, 1 / body.mass};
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

}  // namespace carom::core
