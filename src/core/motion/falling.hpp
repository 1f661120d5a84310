#pragma once

#include <span>

#include "core/contact/response.hpp"
#include "core/motion/curved_paths.hpp"
#include "core/motion/gravity_rest.hpp"

namespace carom::core {

/// Motion under uniform gravity, for the event loop: flying, sliding and sleeping are each a constant acceleration.
class Falling : public CurvedPaths {
 public:
  Falling(System& system, const Grid* grid) : CurvedPaths(system), rest_(system, grid) {}

  bool end_flights(const Contact& contact);
  Response respond(const Contact& contact);
  void on_timer(Slot slot);

 private:
  /// What the rules of lasting contact make of a contact.
  struct Ruling {
    Parting parting;
    bool approximated;
  };

  Response respond_to_disc(const Contact& contact);
  Response respond_to_obstacle(const Contact& contact);
  [[nodiscard]] Ruling rule(const Approach& contact, bool pressed, double restitution, double radius,
                            double flight) const;
  [[nodiscard]] bool is_unchanged(Slot slot, Vec2 before) const;
  [[nodiscard]] Ruling against_fixed(Slot slot, Ruling ruling) const;
  bool settle(Slot slot, double closing, bool on_smooth_ground);
  void slide(Slot slot, Partner line, Vec2 normal, double place);
  void leave_end(Slot slot);

  Rest rest_;
};

}  // namespace carom::core
