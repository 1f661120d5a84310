#pragma once

#include "core/motion/falling.hpp"
#include "core/motion/flight_search.hpp"
#include "core/motion/on_cloth.hpp"
#include "core/pile/hand_over.hpp"

namespace carom::core {

/// The `Path` of every scene that is not plain flight. It picks the scene's kind of motion, and adds to it friction and
/// the discs that are in the solver.
class GeneralPath {
  template <class Self, class Act>
  static auto with_motion(Self& self, Act&& act) {
    if (self.system_.laws.has_gravity()) return act(self.falling_);
    return self.system_.laws.has_cloth() ? act(self.on_cloth_) : act(self.straight_);
  }

 public:
  static constexpr bool general = true;

  GeneralPath(System& system, const Grid* grid)
      : system_(system), straight_(system), falling_(system, grid), on_cloth_(system) {}

  [[nodiscard]] Hit own_event(Slot slot) const {
    if (system_.is_committed(slot)) return {};
    return with_motion(*this, [&](auto& motion) { return motion.own_event(slot); });
  }

  [[nodiscard]] double pair_time(Slot a, Slot b, Vec2 shift, double horizon) const {
    if (system_.is_committed(a) && system_.is_committed(b)) return never;
    return with_motion(*this, [&](auto& motion) { return motion.pair_time(a, b, shift, horizon); });
  }

  [[nodiscard]] double part_time(Slot slot, Partner part, Vec2 shift, double horizon) const {
    if (system_.is_committed(slot) && system_.obstacles.is_solid(system_.obstacles.part(part))) return never;
    return with_motion(*this, [&](auto& motion) { return motion.part_time(slot, part, shift, horizon); });
  }

  [[nodiscard]] Vec2 acceleration(Slot slot) const {
    return system_.laws.accelerates() ? system_.motion_states[slot].acceleration : Vec2{};
  }

  template <bool fresh, int usual>
  void search(Slot slot, Slot* first, Slot* last, Hit& hit) {
    if (system_.is_committed(slot)) {
      // A search passes over the disc itself, so that is what stands in for a candidate that it cannot meet.
      for (Slot* other = first; other != last; ++other) *other = system_.is_committed(*other) ? slot : *other;
    }
    with_motion(*this, [&](auto& motion) { motion.template search<fresh, usual>(slot, first, last, hit); });
  }

  [[nodiscard]] Departure departure(Slot slot, Double2 from_centre, Double2 half) const {
    if (system_.role(slot) != Role::free) return straight_.departure(slot, from_centre, half);
    return with_motion(*this, [&](auto& motion) { return motion.departure(slot, from_centre, half); });
  }

  [[nodiscard]] Double2 position(Slot slot) const {
    return with_motion(*this, [&](auto& motion) { return motion.position(slot); });
  }

  bool end_flights(const Contact& contact) {
    if (!involves_pile(contact)) return end_free_flights(contact);
    contact.for_each_disc([&](Slot slot) {
      if (system_.roles[slot] == Role::free) {
        end_free_flights({.a = slot});
      } else {
        bring_member_to_now(system_, slot);
      }
    });
    return true;
  }

  Response respond(Contact& contact) {
    if (involves_pile(contact)) {
      if (contact.b < first_part || system_.obstacles.is_solid(system_.obstacles.part(contact.b))) {
        return meet_pile(system_, contact);
      }
      leave_pile(system_, contact.a);
    }
    const Response response = with_motion(*this, [&](auto& motion) { return motion.respond(contact); });
    return response.lasts ? begin_lasting_contact(system_, contact) : response;
  }

  void on_timer(Slot slot) {
    with_motion(*this, [&](auto& motion) { motion.on_timer(slot); });
  }

 private:
  [[nodiscard]] bool involves_pile(const Contact& contact) const {
    return system_.role(contact.a) != Role::free || (contact.with_disc && system_.role(contact.b) != Role::free);
  }

  bool end_free_flights(const Contact& contact) {
    if (system_.laws.has_friction()) {
      contact.for_each_disc([&](Slot slot) { system_.rotations[slot] = system_.rotation(slot); });
    }
    return with_motion(*this, [&](auto& motion) { return motion.end_flights(contact); });
  }

  System& system_;
  FlightSearch<TwoLanes> straight_;
  Falling falling_;
  OnCloth on_cloth_;
};

}  // namespace carom::core
