#pragma once

#include <span>

#include "core/state/body.hpp"
#include "core/state/laws.hpp"

namespace carom::core {

/// The gap that the solver leaves between discs that come together, so that its errors do not make them overlap, L.
inline double skin_for(const Laws& laws, double radius) { return greater(radius, laws.least_radius) / 250; }

/// A disc's `reach` when it is at rest, L.
inline double least_reach(const Laws& laws, double radius) { return 8 * skin_for(laws, radius); }

/// A disc in the solver, for the length of one tick.
struct Member {
  Slot slot = 0;
  bool held = false;     ///< A contact acts on it or soon will, so it stays in the solver.
  bool watched = false;  ///< It is near something that events must find for it, such as a pocket.
  double radius = 0;
  double inverse_mass = 0;
  double reach = 0;      ///< Its contacts cover every shift up to this length, L.
  Vec2 velocity;         ///< At the start of the tick, and then after the tick's impacts, L/T.
  double rim = 0;        ///< Its spin times its radius, at the same moment, L/T.
  Vec2 solved_velocity;  ///< At the end of the tick.
  double solved_rim = 0;
  Vec2 lead;  ///< How much further it gets for having had its impacts within the tick, not at its start, L.
  double last_impact = 0;  ///< T, from the start of the tick.
  Vec2 shift;              ///< How far it moves in the tick, L.
};

/// Two parties that touch, or may within the tick. They stay apart if their shifts close no more than `gap` along
/// `normal`.
struct PileContact {
  static constexpr std::uint32_t fixed = UINT32_MAX;

  std::uint32_t a = 0;       ///< An index among the members.
  std::uint32_t b = 0;       ///< Another, or `fixed` for an obstacle.
  Partner partner = nobody;  ///< b's slot, or the obstacle.
  std::uint32_t lane = 0;    ///< Its place among the solver's batches.
  Vec2 normal;               ///< The unit vector from a to b.
  double gap = 0;            ///< L.
  double skin = 0;           ///< L.
  double tolerance = 0;      ///< An overlap this small is rounding, L.
  double push = 0;           ///< The tick's impulses, M L/T: along the normal,
  double drag = 0;           ///< along the surface,
  double couple = 0;         ///< and against rolling, over its lever.

  [[nodiscard]] bool with_disc() const { return b != fixed; }
  /// Whether the parties began inside each other, by more than rounding.
  [[nodiscard]] bool embedded() const { return gap < -8 * tolerance; }
  /// The least gap that the tick may leave, L.
  [[nodiscard]] double floor() const { return lesser(gap, 0.1 * lesser(greater(gap, 0.0), skin) - tolerance); }
};

/// Discs that are joined by contacts, with those contacts. Each island is solved, and falls asleep, by itself.
struct Island {
  std::span<Member> members;
  std::span<PileContact> contacts;

  /// A small island can afford to be solved to rounding at every tick.
  [[nodiscard]] bool is_small() const { return contacts.size() < 200; }

  /// How much of its gap a contact's velocities may close in one tick, L: all that lies outside the skin. A small
  /// island converges, so its skin thins at each tick, and it comes to rest with its discs all but touching.
  [[nodiscard]] double closable(const PileContact& contact) const {
    const double thinning = is_small() ? (contact.gap - contact.skin / 1000) / 8 : 0;
    return greater(greater(contact.gap - contact.skin, thinning), 0.0);
  }

  /// The gap that a contact would have if each member moved by its `motion`.
  [[nodiscard]] double gap_after(const PileContact& contact, Vec2 Member::* motion, double scale = 1) const {
    const Vec2 of_b = contact.with_disc() ? members[contact.b].*motion : Vec2{};
    return contact.gap + dot(contact.normal, of_b - members[contact.a].*motion) * scale;
  }
};

}  // namespace carom::core
