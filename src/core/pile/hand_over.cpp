#include "core/pile/hand_over.hpp"

#include <algorithm>
#include <tuple>

#include "core/base/assert.hpp"
#include "core/base/keep_distinct.hpp"
#include "core/contact/books.hpp"
#include "core/contact/cascade.hpp"
#include "core/motion/falling.hpp"
#include "core/motion/flights.hpp"
#include "core/state/overlap_tolerance.hpp"

namespace carom::core {

namespace {

/// Whether so few discs are awake in the solver that a tick costs little more than an event.
bool has_few_members(System& system) {
  std::vector<Slot>& members = system.pile.members;
  const auto is_gone = [&](Slot slot) {
    return system.roles[slot] == Role::free || system.roles[slot] == Role::asleep;
  };
  // The list may have repeats, but none among slots that rise.
  std::uint32_t rising = 0;
  for (std::size_t i = 1; i < members.size() && members[i - 1] < members[i]; ++i) {
    if (!is_gone(members[i]) && ++rising > tuning::most_precise) return false;
  }
  std::erase_if(members, is_gone);
  keep_distinct(members);
  return members.size() <= tuning::most_precise;
}

/// Whether the tick may be brought forward for an impact. A crowd would otherwise take a tick for each of thousands,
/// but in an elastic scene nothing would hide the error of going without.
bool affords_tick(System& system) {
  const Pile& pile = system.pile;
  return has_few_members(system) &&
         (pile.members.size() <= tuning::most_exact || system.laws.elastic() ||
          system.now - pile.last_tick >= tuning::early_share * (pile.next_tick - pile.last_tick));
}

/// Whether one disc of a contact never gives way to the other, since it is far heavier or it alone has a rod.
bool is_lopsided(const System& system, const Contact& contact) {
  if (!contact.with_disc) return false;
  const auto [light, heavy] = std::minmax(system.bodies[contact.a].mass, system.bodies[contact.b].mass);
  return heavy > tuning::lopsided_ratio * light || system.has_rod(contact.a) != system.has_rod(contact.b);
}

/// Whether a disc may take the flight of the party that it meets until the tick. A moving surface would run into it.
/// A still one would halt its fall while its velocity goes on, and only a crowd hides the energy that this gives.
bool may_ride(System& system, const Contact& contact, Slot slot) {
  if (contact.is_driven()) return false;
  const bool halts_fall = !contact.with_disc && dot(system.gravity_of(slot), system.velocity(slot)) > 0;
  return !(halts_fall && has_few_members(system));
}

/// Counts a change of a member's flight, which the events must now watch. After too many, the next tick comes at once
/// if it is cheap. Otherwise the disc takes the flight of its `carrier` if it may, so that a clump goes on as one. If
/// it is squeezed even so, it stands, and a far heavier disc then needs the tick too.
void count_diversion(System& system, const Contact& contact, Slot slot, Vec2 carrier) {
  Vec2& flight = system.bodies[slot].velocity;
  system.roles[slot] = Role::diverted;
  const std::uint32_t diversions = ++system.pile_states[slot].diversions;
  if (diversions < tuning::most_diversions && std::isfinite(taxicab(flight))) return;
  const bool squeezed = diversions >= tuning::most_diversions + tuning::most_rides || !std::isfinite(taxicab(carrier));
  flight = squeezed ? Vec2{} : carrier;
  if (may_ride(system, contact, slot) && !(squeezed && is_lopsided(system, contact)) && !affords_tick(system)) return;
  flight = {};
  contact.for_each_disc([&](Slot party) {
    if (system.roles[party] != Role::free) await_tick(system, party);
  });
}

/// Bends the flight of one party in the solver, so that the two no longer approach.
void divert(System& system, const Contact& contact) {
  const Vec2 offset = contact.approach.offset;
  // A disc that rides keeps its flight, or the slower of two does, so that a clump comes to agree on one. Of the
  // others, a diverted disc gives way before a committed one, so that the disturbance does not spread into the pile.
  const bool lopsided = is_lopsided(system, contact);
  const auto willingness = [&](Slot slot) {
    const Body& body = system.bodies[slot];
    const bool rides = system.pile_states[slot].diversions >= tuning::most_diversions;
    return std::tuple{!system.has_rod(slot), lopsided ? -body.mass : 0,
                      rides ? dot(body.velocity, body.velocity) : never, system.roles[slot] == Role::diverted,
                      -body.mass};
  };
  const bool b_yields = contact.with_disc && willingness(contact.b) > willingness(contact.a);
  const Slot slot = b_yields ? contact.b : contact.a;
  const Vec2 outward = contact.with_disc && !b_yields ? -offset : offset;
  const Vec2 other =
      contact.with_disc ? system.bodies[b_yields ? contact.a : contact.b].velocity : contact.surface_flight;
  Vec2& flight = system.bodies[slot].velocity;
  const double swell = contact.approach.swell == 0 ? 0 : contact.approach.swell * norm(outward);
  const double approach = dot(outward, other - flight) + swell;
  const double rounding = 0x1p-40 * taxicab(outward) * (taxicab(flight) + taxicab(other) + contact.approach.swell);
  if (approach > -rounding) flight = flight + outward * ((approach + 2 * rounding) / dot(outward, outward));
  count_diversion(system, contact, slot, other);
}

/// How many times faster than its `impact_speed` a contact closes, by the physical velocities.
double violence(const System& system, const Contact& contact) {
  Approach approach = contact.approach;
  const Vec2 velocity = system.velocity(contact.a);
  approach.velocity = contact.with_disc ? system.velocity(contact.b) - velocity : velocity - contact.surface.velocity;
  double least = 0;
  contact.for_each_disc([&](Slot slot) {
    const double radius = system.radius(slot);
    const Vec2 acceleration = system.role(slot) == Role::free ? Vec2{} : system.pile_states[slot].acceleration;
    const double tick = system.laws.has_gravity() ? tick_length(system.laws, radius, 0) : 0;
    least = greater(least, impact_speed(system, slot, acceleration, tick));
    least = greater(least, tuning::impact_ticks * tick * norm(contact.surface.acceleration));
  });
  return closing_speed(approach) / least;
}

/// Lets the flight of each party in a small island take up what an impact has done to its velocity.
void follow_impact(System& system, const Contact& contact) {
  contact.for_each_disc([&](Slot slot) {
    const PileState& state = system.pile_states[slot];
    if (system.roles[slot] == Role::free || !state.precise || state.diversions >= tuning::most_diversions) return;
    Vec2& flight = system.bodies[slot].velocity;
    flight = flight + (state.velocity - (slot == contact.a ? contact.a_before : contact.b_before));
    count_diversion(system, contact, slot, flight);
  });
}

Response held_unless_felt(const System& system, const Contact& contact, const Response& response) {
  return response.outcome == Outcome::nothing || is_negligible(system, contact) ? Response{Outcome::held} : response;
}

}  // namespace

Response bounce_physically(System& system, Contact& contact, double restitution) {
  const auto swap_flights = [&] {
    contact.for_each_disc([&](Slot slot) {
      if (system.role(slot) != Role::free) std::swap(system.bodies[slot].velocity, system.pile_states[slot].velocity);
    });
  };
  swap_flights();
  contact.a_before = system.bodies[contact.a].velocity;
  contact.b_before = contact.with_disc ? system.bodies[contact.b].velocity : Vec2{};
  contact.approach.velocity =
      contact.with_disc ? contact.b_before - contact.a_before : contact.a_before - contact.surface.velocity;
  const bool closing = closing_speed(contact.approach) > 0;
  const Response response = closing ? collision(bounce(system, contact, {restitution}), true) : Response{};
  swap_flights();
  return response;
}

Response begin_lasting_contact(System& system, Contact& contact) {
  const Contact met = contact;
  contact.approach.swell = 0;  // In the solver, growth moves discs aside and gives them no speed.
  const double rest_speed = system.laws.rest_speed_for(system.bodies[contact.a].radius);
  const bool bounces = contact.restitution * closing_speed(contact.approach) >= rest_speed;
  const Response response = bounce_physically(system, contact, bounces ? contact.restitution : 0);
  contact.for_each_disc([&](Slot slot) { join_pile(system, slot); });
  if (!contact.with_disc && !bounces) {
    Vec2& acceleration = system.pile_states[contact.a].acceleration;
    const Vec2 outward = contact.approach.offset;
    acceleration = acceleration - outward * (lesser(dot(outward, acceleration), 0.0) / dot(outward, outward));
  }
  divert(system, met);
  return held_unless_felt(system, contact, response);
}

Response meet_pile(System& system, Contact& contact) {
  const Contact met = contact;
  const Vec2 offset = met.approach.offset;
  contact.approach.swell = 0;
  const double violent = violence(system, contact);
  Slot free = nobody;
  contact.for_each_disc([&](Slot slot) {
    if (system.roles[slot] == Role::free) {
      free = slot;
    } else {
      join_pile(system, slot);
    }
  });
  if (violent > tuning::wave_violence && affords_tick(system)) {
    // The tick takes the impact together with all that it sets off.
    contact.for_each_disc([&](Slot slot) {
      join_pile(system, slot);
      await_tick(system, slot);
    });
    return {};
  }

  if (system.has_rod(contact.a) || (contact.with_disc && system.has_rod(contact.b))) {
    // Only a tick can carry an impact along a rod, so it waits for the next.
    if (free != nobody) join_pile(system, free);
    divert(system, met);
    return {Outcome::held};
  }

  const bool jammed = free != nobody && !system.cascades.empty() && note_cascade(system, met);
  Response response;
  if (violent > 1) {
    contact.for_each_disc([&](Slot slot) {
      if (slot != free) go_ballistic(system, slot);
    });
    if (system.laws.keeps_books()) note_spin(system, contact);
  }
  if (free != nobody || violent > 1) response = bounce_physically(system, contact, contact.restitution);
  if (violent > 1) follow_impact(system, contact);
  if (free != nobody) {
    const double parting = dot(offset, system.bodies[contact.b].velocity - system.bodies[contact.a].velocity) -
                           met.approach.swell * norm(offset);
    if (!jammed && parting > system.laws.rest_speed_for(system.bodies[free].radius) * norm(offset)) {
      begin_flight(system, free);
      return response;
    }
    join_pile(system, free);
  }
  divert(system, met);
  return free == nobody ? response : held_unless_felt(system, contact, response);
}

bool join_if_embedded(System& system, const Grid* grid, Slot slot) {
  const Obstacles& obstacles = system.obstacles;
  const Body& body = system.bodies[slot];
  const double reach = system.radius(slot) * (1 - overlap_tolerance);
  const bool still = body.velocity == Vec2{};
  bool embedded = false;
  for (unsigned wall = 0; wall < 4; ++wall) embedded |= still && obstacles.wall_distance(wall, body.position) < reach;
  std::vector<Partner> near;
  collect_near(system, grid, body.position, body.radius, near);
  for (const Partner other : near) {
    if (!system.is_solid(slot, other)) continue;
    if (other < first_obstacle) {
      const double distance = norm(obstacles.shortest(system.position(other) - body.position));
      embedded |= other != slot && system.velocity(other) == body.velocity &&
                  distance < reach + system.radius(other) * (1 - overlap_tolerance);
    } else if (const ObstaclePart& part = obstacles.part(other);
               still && !obstacles.frame(part).moves() && !part.is_one_way()) {
      obstacles.for_each_image(part, body.position, body.radius, system.now, [&](const PartImage& image) {
        embedded |= norm(image.offset()) < reach + part.thickness() * (1 - overlap_tolerance);
      });
    }
  }
  if (!embedded) return false;
  join_pile(system, slot);
  ++system.counts.approximated_collisions;
  return true;
}

}  // namespace carom::core
