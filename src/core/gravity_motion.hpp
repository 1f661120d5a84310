#pragma once

#include <span>
#include <vector>

#include "core/gravity_rest.hpp"
#include "core/gravity_roots.hpp"
#include "core/response.hpp"

namespace carom::core {

/// Motion under uniform gravity, for the event loop: flying, sliding and sleeping are each a constant acceleration.
/// The members mean what they do in `FreeFlight` and `FlightSearch`.
class Falling {
 public:
  Falling(System& system, const Grid* grid) : system_(system), rest_(system, grid) {}

  [[nodiscard]] Hit own_event(Slot slot) const;
  [[nodiscard]] double pair_time(Slot a, Slot b, Vec2 shift, double horizon) const;
  [[nodiscard]] double feature_time(Slot slot, Partner partner, Vec2 shift, double horizon) const;
  template <bool fresh, int usual>
  void search(Slot slot, const Slot* first, const Slot* last, Hit& hit) {
    hit = first_among(slot, {first, last}, hit);
  }
  [[nodiscard]] Departure departure(Slot slot, Double2 from_centre, Double2 half) const;
  [[nodiscard]] Double2 position(Slot slot) const { return pair_of(system_.position(slot)); }

  void collide(Slot a, Slot b);
  void strike(Slot slot, Partner obstacle);
  [[nodiscard]] std::span<const Slot> disturbed() const { return rest_.disturbed; }

 private:
  /// A pair's relative motion from the later of their stored times.
  struct Meeting {
    Approach approach;
    double start;
    Slot other;
    double earliest;
  };
  /// What the rules of lasting contact make of a contact.
  struct Ruling {
    Parting parting;
    bool approximated;
  };

  [[nodiscard]] Meeting meeting(Slot a, Slot b) const;
  Hit first_among(Slot slot, std::span<const Slot> candidates, Hit hit);
  /// The rounding of a disc's place along an obstacle, with a wide margin.
  [[nodiscard]] double slack(const Body& body) const;

  [[nodiscard]] Ruling rule(const Approach& contact, bool pressed, double restitution, double radius,
                            double flight) const;
  [[nodiscard]] bool is_unchanged(Slot slot, Vec2 before) const;
  [[nodiscard]] Ruling against_fixed(Slot slot, Ruling ruling) const;
  bool settle(Slot slot, double closing, bool on_smooth_ground);
  void slide(Slot slot, Partner line, Vec2 normal, double place);
  void leave_end(Slot slot);

  System& system_;
  Rest rest_;
  std::vector<Meeting> meetings_;
};

}  // namespace carom::core
