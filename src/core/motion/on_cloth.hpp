#pragma once

#include <initializer_list>
#include <span>

#include "core/contact/cloth_response.hpp"
#include "core/motion/curved_paths.hpp"

namespace carom::core {

class Grid;

/// Balls on cloth, for the event loop. A ball's timer ends its sliding, its rolling or its spinning in place.
class OnCloth : public CurvedPaths {
 public:
  static constexpr bool on_cloth = true;

  OnCloth(System& system, const Grid* /*grid*/) : CurvedPaths(system) {}

  [[nodiscard]] double part_time(Slot slot, Partner partner, Vec2 shift, double horizon) const;

  void collide(Slot a, Slot b);
  /// A pocket marks the ball as removed.
  void strike(Slot slot, Partner obstacle);
  [[nodiscard]] static std::span<const Slot> disturbed() { return {}; }

 private:
  /// What the rules for slow contacts make of one.
  struct Ruling {
    Parting parting;
    bool smooth = false;  ///< No friction, and no tilt of the nose.
    bool halts = false;
    bool approximated = false;
  };

  [[nodiscard]] Ball ball(Slot slot) const;
  [[nodiscard]] double energy_of(std::initializer_list<Slot> parties) const;
  [[nodiscard]] Ruling rule(const Approach& contact, double press, double restitution, double flight,
                            std::initializer_list<Slot> parties) const;
  template <class Respond>
  double resolve(const Ruling& ruling, std::initializer_list<Slot> parties, const Respond& respond);
  void sink(Slot slot, Partner pocket, Vec2 from_pocket);

  /// Faster contacts are exact, L/T.
  [[nodiscard]] double rest_speed(double radius) const;
};

}  // namespace carom::core
