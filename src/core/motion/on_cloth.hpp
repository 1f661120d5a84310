#pragma once

#include "core/contact/cloth_response.hpp"
#include "core/motion/curved_paths.hpp"

namespace carom::core {

/// The `Path` of balls on cloth. A ball's timer ends its sliding, its rolling or its spinning in place.
class OnCloth : public CurvedPaths {
 public:
  explicit OnCloth(System& system) : CurvedPaths(system) {}

  [[nodiscard]] double part_time(Slot slot, Partner partner, Vec2 shift, double horizon) const;
  bool end_flights(const Contact& contact);
  Response respond(const Contact& contact);
  void on_timer(Slot slot);

 private:
  /// What the rules for slow contacts make of one.
  struct Ruling {
    Parting parting;
    bool smooth = false;  ///< The contact has no friction, and the cushion's nose no tilt.
    bool halts = false;
    bool approximated = false;
  };

  [[nodiscard]] Ball ball(Slot slot) const;
  /// Twice the kinetic energy of a contact's balls.
  [[nodiscard]] double energy_of(const Contact& contact) const;
  /// `press` is the acceleration that holds the parties together.
  [[nodiscard]] Ruling rule(const Contact& contact, double press) const;
  /// Applies the impulse, and returns its strength.
  double push(const Contact& contact, const Ruling& ruling);
  Response drop_into_pocket(Slot slot);
};

}  // namespace carom::core
