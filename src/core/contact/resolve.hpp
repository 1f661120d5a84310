#pragma once

#include <utility>

#include "core/base/assert.hpp"
#include "core/contact/books.hpp"
#include "core/contact/images.hpp"

namespace carom::core {

/// Appends a record of a contact that has just been answered.
void record(System& system, const Contact& contact, const Response& response);

/// What the impulse between two discs adds to the pressure's sums: its virial, and its deviator in their units.
template <bool general = true>
std::pair<double, Double2> pressure_terms(const System& system, const Contact& contact, double strength,
                                          const ImpactShare* share) {
  const Vec2 offset = contact.approach.offset;
  const double pushing = general && contact.pulls ? -strength : strength;
  Vec2 term = deviator(offset, offset) * pushing;
  if (general && contact.friction > 0) {
    const double mass = system.bodies[contact.a].mass;
    term =
        deviator(offset, share != nullptr ? -share->impulse : (contact.a_before - system.velocity(contact.a)) * mass);
  }
  return {pushing * dot(offset, offset), rounded(pair_of(term) * system.sums.per_deviator())};
}

template <bool general = true>
void add_to_pressure(System& system, const Contact& contact, double strength, const ImpactShare* share) {
  const auto [virial, units] = pressure_terms<general>(system, contact, strength, share);
  system.sums.add_collision(system.now, virial, units);
}

/// Counts an answered contact, adds it to the pressure's sums, and records it.
template <bool general = true>
void account(System& system, const Contact& contact, const Response& response, const ImpactShare* share = nullptr) {
  Counts& counts = system.counts;
  if (response.outcome == Outcome::held) {
    ++counts.approximated_collisions;
    return;
  }
  ++(response.outcome == Outcome::pocketed            ? counts.pocketed
     : general && response.outcome == Outcome::sensed ? system.sensed
     : contact.with_disc                              ? counts.collisions
                                                      : counts.obstacle_collisions);
  counts.approximated_collisions += response.outcome == Outcome::approximated ? 1 : 0;
  if (minimal_build) return;
  if (contact.with_disc && system.keeps_sums()) add_to_pressure<general>(system, contact, response.strength, share);
  if (!contact.with_disc && contact.b < first_part)
    system.sums.add_wall_impulse(system.now, std::abs(response.strength));
  if (general && system.laws.keeps_books()) book(system, contact, response, share);
  // Passing copies lets the originals stay in registers while nothing is recorded.
  if (system.recording) record(system, Contact(contact), Response(response));
}

/// The one place where a lone contact happens: it brings the parties up to now, lets the path's law answer, and keeps
/// the account. `with_disc` says whether b is a disc, which must then be in a higher slot than a.
template <bool with_disc, Path Motion>
void resolve(Motion& motion, System& system, Slot a, Partner b) {
  CAROM_ASSERT(a < b && with_disc == (b < first_obstacle), "the parties come in order");
  const Body& first = system.bodies[a];
  const Body& second = system.bodies[with_disc ? b : a];
  CAROM_ASSERT(!first.removed() && !second.removed(), "a removed disc has no events");
  CAROM_ASSERT(first.time <= system.now && second.time <= system.now, "time runs forward");
  Contact contact{.a = a,
                  .b = b,
                  .with_disc = with_disc,
                  .shorter_flight = system.now - greater(first.time, second.time),
                  .longer_flight = system.now - lesser(first.time, second.time)};
  Approach& approach = contact.approach;
  if (!with_disc && (minimal_build || b < first_part)) {
    approach.offset = Obstacles::wall_normal(b - first_obstacle);
  } else if (!with_disc) {
    aim_at_struck(motion, system, contact);
  }
  look_up_law<Motion::general>(system, contact);

  const auto radius = [&](Slot slot) { return Motion::general ? system.radius(slot) : system.bodies[slot].radius; };
  const bool counted = motion.end_flights(contact);
  contact.a_before = first.velocity;
  if constexpr (with_disc) {
    contact.b_before = second.velocity;
    approach = {second.position - first.position, second.velocity - first.velocity,
                motion.acceleration(b) - motion.acceleration(a), radius(a) + radius(b), approach.swell};
    // Testing first keeps the rounding to whole periods out of the chain that the next search waits for.
    if (dot(approach.offset, approach.offset) > system.obstacles.surely_shortest()) [[unlikely]] {
      approach.offset = system.obstacles.shortest(approach.offset);
    }
    if (dot(approach.offset, approach.velocity) >= 0) [[unlikely]] {
      approach.offset =
          approaching_image(system.obstacles, second.position - first.position, approach.velocity, approach.reach);
    }
  } else {
    approach = {approach.offset, first.velocity - contact.surface_flight, motion.acceleration(a), radius(a),
                approach.swell};
    if (contact.unsteady) approach.acceleration = contact.surface.apparent(approach.acceleration, approach.velocity);
  }

  const Response response = motion.respond(contact);
  CAROM_ASSERT(std::isfinite(taxicab(first.velocity) + taxicab(second.velocity)), "a contact leaves finite speeds");
  if (counted && response.outcome != Outcome::nothing) account<Motion::general>(system, contact, response);
  if constexpr (Motion::general) motion.carry_out(contact);
}

/// Handles a disc's event with anything but another disc.
template <Path Motion>
void resolve_alone(Motion& motion, System& system, Slot slot, Partner partner) {
  if (partner == timer) {
    motion.on_timer(slot);
  } else {
    resolve<false>(motion, system, slot, partner);
  }
}

}  // namespace carom::core
