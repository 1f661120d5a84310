#pragma once

#include "core/contact/response.hpp"
#include "core/state/system.hpp"

namespace carom::core {

/// What two parties have come to. All but their surfaces act on their centres, with no friction and no rule.
enum class Edge : std::uint8_t { surface, tether, well, rod };

/// Two parties that touch now, both brought up to the present.
struct Contact {
  Slot a = 0;
  Partner b = nobody;      ///< A disc in a higher slot, a wall, a part of an obstacle, or an anchor.
  bool with_disc = false;  ///< Whether b is a disc. It is a constant wherever contacts are resolved in bulk.
  /// Disc b as seen from a, or else a as seen from the surface that it meets. The offset need not have unit length.
  Approach approach;
  Vec2 from_origin;           ///< The disc's centre, from the origin of the part that it meets.
  Vec2 arm;                   ///< And from the pivot of that part.
  double shorter_flight = 0;  ///< The time since either party's last event, T.
  double longer_flight = 0;   ///< The time in which both have had one, T.
  Vec2 a_before;              ///< The velocities with which they arrived, L/T.
  Vec2 b_before;
  double restitution = 1;
  double friction = 0;
  const ContactRule* rule = nullptr;
  SurfaceMotion surface;  ///< The true motion of an obstacle.
  Vec2 surface_flight;    ///< The velocity of its flight, L/T. The discs meet it by that.
  Yield yield;
  bool unsteady = false;        ///< That obstacle turns, swings or can be pushed.
  double spin_energy = 0;       ///< Of a's spin as it arrived, where the books are kept, M L²/T².
  double angular_momentum = 0;  ///< Likewise, M L²/T.
  Edge edge = Edge::surface;
  /// They meet the edge from inside. The approach's offset is then reversed, so that each law of impact holds as it is.
  bool pulls = false;
  BondId bond = 0;

  /// Whether a surface moves or grows into the other.
  [[nodiscard]] bool is_driven() const { return surface.velocity != Vec2{} || unsteady || approach.swell > 0; }
  /// Whether it is with an obstacle that discs can move.
  [[nodiscard]] bool is_with_free_obstacle() const { return yield.inverse_mass > 0; }
  /// Whether it is with an obstacle that has a temperature.
  [[nodiscard]] bool is_thermal() const { return !with_disc && rule != nullptr && rule->temperature; }

  /// The least speed at which the disc leaves an obstacle, L/T.
  [[nodiscard]] double kick() const { return !with_disc && rule != nullptr ? rule->kick.value_or(0) : 0; }
  [[nodiscard]] bool removes() const { return rule != nullptr && rule->action == ContactAction::remove; }

  /// Calls `visit` with each party that is a disc.
  template <class Visit>
  void for_each_disc(Visit&& visit) const {
    visit(a);
    if (with_disc) visit(b);
  }
};

enum class Outcome : std::uint8_t {
  nothing,       ///< The parties grazed, or a disc began to slide without an impact.
  held,          ///< The solver took the parties over without an impact. Their motion is no longer exact.
  exact,         ///< A collision by the scene's laws alone.
  approximated,  ///< A collision that a rule for slow contacts changed, or that the solver had a part in.
  pocketed,
  sensed,  ///< The parties touched, and go on through each other.
};

/// What a contact law did.
struct Response {
  Outcome outcome = Outcome::nothing;
  double strength = 0;  ///< The normal impulse over the length of the contact's offset, M/T.
  bool lasts = false;   ///< The contact is slow and pressed, so the law leaves it to the solver.
};

inline Response collision(double strength, bool approximated) {
  return {approximated ? Outcome::approximated : Outcome::exact, strength};
}

/// Sets what the rule for the parties' kinds changes, and the motion of their surfaces. It needs the contact's `arm`.
void look_up_rule(const System& system, Contact& contact);

/// Sets the contact's restitution and friction. Only a `general` path knows of friction, rules and moving surfaces.
template <bool general>
void look_up_law(const System& system, Contact& contact) {
  contact.restitution = contact.with_disc ? system.laws.restitution : system.laws.wall_restitution;
  if (!general) return;
  contact.friction = system.laws.friction;
  if (system.laws.on_cloth)
    contact.friction = contact.with_disc ? system.laws.ball_friction : system.laws.cushion_friction;
  if (system.laws.keeps_books()) look_up_rule(system, contact);
}

/// The law of impact for smooth discs and fixed surfaces. Returns the strength of the normal impulse.
inline double bounce_plainly(System& system, const Contact& contact, Parting parting) {
  Body& first = system.bodies[contact.a];
  if (!contact.with_disc) return first.mass * rebound(contact.approach.offset, parting, first.velocity);
  Body& second = system.bodies[contact.b];
  return exchange(contact.approach.offset, parting, first.mass, second.mass, first.velocity, second.velocity);
}

/// Raises a parting to the rule's kick, and so that surfaces which move or grow are left apart, rounding included.
Parting driven_parting(const System& system, const Contact& contact, Parting parting);

/// Applies a law for fixed obstacles in the frame of one that moves, and returns what it does. `spin` may be null.
template <class Law>
double in_frame(const SurfaceMotion& surface, Vec2& velocity, double* spin, Law&& law) {
  const bool moves = surface.velocity != Vec2{};
  const bool turns = spin != nullptr && surface.spin != 0;
  if (moves) velocity = velocity - surface.velocity;
  if (turns) *spin -= surface.spin;
  const double strength = law();
  if (moves) velocity = velocity + surface.velocity;
  if (turns) *spin += surface.spin;
  return strength;
}

/// The same law with friction, heat, and surfaces that move or grow.
double bounce_generally(System& system, Contact contact, Parting parting);

/// The law of impact for discs off cloth.
inline double bounce(System& system, const Contact& contact, Parting parting) {
  const bool plain = contact.friction == 0 && contact.rule == nullptr && !contact.is_driven();
  return plain ? bounce_plainly(system, contact, parting) : bounce_generally(system, contact, parting);
}

}  // namespace carom::core
