#pragma once

#include "core/contact_time.hpp"
#include "core/free_flight.hpp"
#include "core/grid.hpp"
#include "core/lanes.hpp"

namespace carom::core {

/// Free flight as the event loop needs it: with searches that take several candidates at once, without branches.
template <class Lanes>
class FlightSearch : public FreeFlight {
 public:
  FlightSearch(System& system, const Grid* /*grid*/) : FreeFlight(system) {}

  /// Lowers `hit` by the nearest images of the candidates [first, last). The list is
  /// padded with the disc itself, which never approaches itself. `fresh` promises that it was rewritten just now.
  template <bool fresh>
  void search(Slot slot, const Slot* first, const Slot* last, Hit& hit) const {
    using Doubles = typename Lanes::Doubles;
    const Body* bodies = system_.bodies.data();
    const Body& body = bodies[slot];
    const Flight<Doubles> own{Lanes::all(body.position.x), Lanes::all(body.position.y), Lanes::all(body.velocity.x),
                              Lanes::all(body.velocity.y), Lanes::all(body.time),       Lanes::all(body.radius)};
    const Vec2 period = system_.arena.period();
    const Vec2 inverse = system_.arena.inverse_period();
    Doubles best = Lanes::all(hit.time);
    Doubles partner = Lanes::all(hit.partner);
    do {
      Flight<Doubles> other;
      Lanes::load(bodies, first, 0, other.x, other.y);
      Lanes::load(bodies, first, 1, other.vx, other.vy);
      Lanes::load(bodies, first, 2, other.time, other.radius);
      Encounter<Doubles> e = fresh ? encounter_from_later(own, other) : encounter(own, other);
      const Doubles lag = system_.now - e.start;
      e.x -= rounded((fresh ? e.x : e.x + e.vx * lag) * inverse.x) * period.x;
      e.y -= rounded((fresh ? e.y : e.y + e.vy * lag) * inverse.y) * period.y;
      const Doubles time = contact_time(e);
      const Doubles number = Lanes::numbers(first);
      partner = time < best ? number : (time == best ? lesser(number, partner) : partner);
      best = lesser(time, best);
      first += Lanes::width;
    } while (first < last);
    const Doubles earliest = Lanes::least_everywhere(best);
    partner = Lanes::least_everywhere(best == earliest ? partner : Lanes::all(nobody));
    hit = {earliest[0], static_cast<Partner>(static_cast<std::int32_t>(partner[0]))};
  }

  /// How long until a disc is `half` a cell from its centre along each axis, and whether it then moves forward.
  [[nodiscard]] Departure departure(Slot slot, Double2 from_centre, Double2 half) const {
    const Double2 zero{};
    const Double2 velocity = pair_of(system_.bodies[slot].velocity);
    const Double2 wait = ((velocity > zero ? half : -half) - from_centre) / velocity;
    return {velocity != zero ? wait : zero + never, velocity};
  }

  [[nodiscard]] Double2 position(Slot slot) const {
    const Body& body = system_.bodies[slot];
    return pair_of(body.position) + pair_of(body.velocity) * (system_.now - body.time);
  }
};

}  // namespace carom::core
