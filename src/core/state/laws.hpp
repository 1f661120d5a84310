#pragma once

#include <optional>

#include "carom/cloth.hpp"
#include "carom/geometry.hpp"
#include "core/base/minimal_build.hpp"

namespace carom::core {

/// The constants of a world's physics.
struct Laws {
  double restitution = 1;
  double wall_restitution = 1;
  Vec2 gravity;
  double rest_speed = 0;          ///< L/T. The rule against collapse acts below it.
  bool rest_speed_given = false;  ///< The scene set `rest_speed`, so it does not follow the discs.
  bool allow_overlap = false;
  double gravity_strength = 0;  ///< L/T².
  double least_radius = 0;      ///< L. In the rules of lasting contact, smaller discs and points count as this large.
  bool on_cloth = false;        ///< The members that follow mean what they do in `Scene`.
  Cloth cloth;
  double ball_friction = 0;
  double cushion_friction = 0;
  std::optional<double> cushion_height;
  std::optional<double> cue_mass;

  [[nodiscard]] bool elastic() const { return restitution == 1 && wall_restitution == 1; }
  [[nodiscard]] bool has_gravity() const { return !minimal_build && gravity_strength > 0; }
  [[nodiscard]] bool has_cloth() const { return !minimal_build && on_cloth; }
  /// Whether each disc has a `MotionState`.
  [[nodiscard]] bool accelerates() const { return has_gravity() || has_cloth(); }
  [[nodiscard]] bool keeps_kinetic_energy() const { return elastic() && !accelerates(); }

  bool operator==(const Laws&) const = default;
};

/// The rule against inelastic collapse: a contact is elastic if it is slower than the rest speed, and closed less than
/// a thousandth of the contact distance since either party's last contact. Every other one spends a finite amount of
/// energy or of time, so there are finitely many.
inline bool is_collapsing(double closing_speed, double rest_speed, double since_last_contact, double reach) {
  return closing_speed < rest_speed && closing_speed * since_last_contact <= 1e-3 * reach;
}

}  // namespace carom::core
