#pragma once

#include "core/contact/response.hpp"
#include "core/state/system.hpp"

namespace carom::core {

/// Two parties that touch now, both brought up to the present.
struct Contact {
  Slot a = 0;
  Partner b = nobody;      ///< A disc in a higher slot, a wall, or a part of an obstacle.
  bool with_disc = false;  ///< Whether b is a disc. It is a constant wherever contacts are resolved in bulk.
  /// Disc b as seen from a, or else a as seen from the surface that it meets. The offset need not have unit length.
  Approach approach;
  Vec2 from_origin;           ///< The disc's centre, from the origin of the part that it meets.
  double shorter_flight = 0;  ///< The time since either party's last event, T.
  double longer_flight = 0;   ///< The time in which both have had one, T.
  Vec2 a_before;              ///< The velocities with which they arrived, L/T.
  Vec2 b_before;

  /// Calls `visit` with each party that is a disc.
  template <class Visit>
  void for_each_disc(Visit&& visit) const {
    visit(a);
    if (with_disc) visit(b);
  }
};

enum class Outcome : std::uint8_t {
  nothing,       ///< The parties grazed, or took up a lasting contact without an impact.
  exact,         ///< A collision by the scene's laws alone.
  approximated,  ///< A collision that a rule for slow contacts changed.
  pocketed,
};

/// What a contact law did.
struct Response {
  Outcome outcome = Outcome::nothing;
  double strength = 0;  ///< The normal impulse over the length of the contact's offset, M/T.
};

inline Response collision(double strength, bool approximated) {
  return {approximated ? Outcome::approximated : Outcome::exact, strength};
}

inline double restitution_of(const Laws& laws, const Contact& contact) {
  return contact.with_disc ? laws.restitution : laws.wall_restitution;
}

/// The law of smooth surfaces: an impulse along the normal alone. Returns its strength.
inline double bounce(System& system, const Contact& contact, Parting parting) {
  Body& first = system.bodies[contact.a];
  if (!contact.with_disc) return first.mass * rebound(contact.approach.offset, parting, first.velocity);
  Body& second = system.bodies[contact.b];
  return exchange(contact.approach.offset, parting, first.mass, second.mass, first.velocity, second.velocity);
}

}  // namespace carom::core
