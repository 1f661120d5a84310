#include "core/loop/arrivals.hpp"

#include <algorithm>
#include <numeric>

#include "core/base/assert.hpp"
#include "core/base/keep_distinct.hpp"
#include "core/base/sort_by.hpp"
#include "core/contact/resolve.hpp"
#include "core/motion/sensing.hpp"

namespace carom::core {
namespace {

/// Sorts arrivals and drops repeats. A key is under 2^53, so a double holds it.
void keep_distinct_arrivals(std::vector<Arrival>& arrivals) {
  sort_by(arrivals, [](const Arrival& each) {
    return std::pair{static_cast<double>(each.disc), static_cast<double>(each.sensor)};
  });
  arrivals.erase(std::unique(arrivals.begin(), arrivals.end()), arrivals.end());
}

/// A disc as seen from another, or from the centre line of a part, now.
Approach seen_from(const System& system, Slot slot, Partner other) {
  const auto acceleration = [&](Slot disc) {
    return system.laws.accelerates() ? system.motion_states[disc].acceleration : Vec2{};
  };
  const Vec2 centre = system.position(slot);
  if (other < first_obstacle) {
    return {system.obstacles.shortest(centre - system.position(other)), system.velocity(slot) - system.velocity(other),
            acceleration(slot) - acceleration(other), system.radius(slot) + system.radius(other),
            system.swell(slot) + system.swell(other)};
  }
  const ObstaclePart& part = system.obstacles.part(other);
  const auto [offset, arm] = system.obstacles.nearest(part, centre, system.now);
  return {offset, system.velocity(slot) - system.obstacles.frame(part).flight_at(arm, system.now).velocity,
          acceleration(slot), system.radius(slot) + part.thickness(), system.swell(slot)};
}

double gap_to(const System& system, Slot slot, Partner other) {
  const Approach approach = seen_from(system, slot, other);
  return norm(approach.offset) - approach.reach;
}

bool senses(const System& system, Slot slot, Partner other) {
  return system.meeting(system.kind_of(slot), other) == ContactAction::sense;
}

bool is_enclosed(const System& system, Slot slot, ObstacleId id) {
  return system.obstacles.all()[id].party == Party::polygon &&
         system.obstacles.is_inside(id, system.position(slot), system.now);
}

/// The disc that a key names, or the nearest part of the obstacle. It is `nobody` if that has gone.
Partner sensor_for(const System& system, Slot slot, std::uint64_t key) {
  if (key < ContactForces::obstacle) return system.slot_with_id(key);
  const std::uint64_t id = key - ContactForces::obstacle;
  if (id >= system.obstacles.all().size() || !system.obstacles.all()[id].source) return nobody;
  return std::ranges::min(system.obstacles.all()[id].parts, {},
                          [&](Partner part) { return gap_to(system, slot, part); });
}

/// A disc on the very edge of a sensor may be about to cross it, which must not count again.
void mark_as_counted(System& system, Slot slot, Partner other, double margin) {
  Touches& touches = system.touches[slot];
  if (touches.until < system.now) touches = {};
  if (touches.count == touches.partners.size()) return;
  const Approach approach = seen_from(system, slot, other);
  const double closing = closing_speed(approach);
  const double wait =
      wait_to_close(4 * margin, -closing, dot(approach.offset, approach.acceleration) / norm(approach.offset));
  touches.partners[touches.count++] = sensor_key(system, other);
  touches.until = greater(touches.until, system.now + (closing >= 0 && wait < never ? wait : 0));
  ++system.bodies[slot].changes;
  system.disturbed.push_back(slot);
}

/// The contact of a disc that goes through a sensor now.
Contact passing_contact(const System& system, Slot slot, Partner other) {
  const bool with_disc = other < first_obstacle;
  Contact contact{.a = slot, .b = other, .with_disc = with_disc, .a_before = system.velocity(slot)};
  contact.approach.offset = seen_from(system, slot, other).offset * (with_disc ? -1 : 1);
  if (with_disc) {
    contact.b_before = system.velocity(other);
  } else {
    contact.arm = system.obstacles.nearest(system.obstacles.part(other), system.position(slot), system.now).arm;
  }
  look_up_law<true>(system, contact);
  return contact;
}

/// The record of such a contact is made from the stored states, and these may be from before now.
void bring_record_to_now(System& system, Slot slot) {
  Collision& record = system.records.back();
  record.point = system.obstacles.wrapped(system.position(slot) + record.normal * system.radius(slot));
  record.a_after = record.a_before;
  record.b_after = record.b_before;
}

}  // namespace

std::vector<Arrival> sensors_around(Engine& engine, std::span<const Slot> slots) {
  const System& system = engine.system;
  std::vector<Arrival> found;
  if (minimal_build || !system.laws.has_sensors) return found;
  std::vector<Partner> near;
  for (const Slot slot : slots) {
    if (system.bodies[slot].removed()) continue;
    const auto add = [&](Partner other) { found.push_back(visit_of(system, slot, other)); };
    engine.grid().collect_near(system.position(slot), system.bodies[slot].radius, near);
    for (const Partner other : near) {
      if (other != slot && senses(system, slot, other) &&
          gap_to(system, slot, other) <= sensing_margin(system, slot, other))
        add(other);
    }
    for (const ObstacleId id : engine.grid().polygons_at(system, system.position(slot))) {
      const Partner part = system.obstacles.all()[id].parts[0];
      if (senses(system, slot, part) && is_enclosed(system, slot, id)) add(part);
    }
  }
  keep_distinct_arrivals(found);
  return found;
}

std::vector<Arrival> sensors_around(Engine& engine) {
  std::vector<Slot> slots(engine.system.laws.has_sensors ? engine.system.bodies.size() : 0);
  std::iota(slots.begin(), slots.end(), 0);
  return sensors_around(engine, slots);
}

std::vector<Slot> discs_in_sensors(Engine& engine, Kind kind) {
  const System& system = engine.system;
  std::vector<Slot> near;
  std::vector<Slot> candidates;
  for (const ObstacleState& obstacle : system.obstacles.all()) {
    if (!obstacle.source || obstacle.kind != kind) continue;
    const Vec2 pivot = obstacle.source->pivot + obstacle.offset_at(system.now);
    const bool filled = obstacle.party == Party::polygon;
    for (const Partner part : std::span(obstacle.parts).first(filled ? 1 : obstacle.parts.size())) {
      const Piece piece = filled ? Piece{pivot, Circle{obstacle.radius}}
                                 : system.obstacles.piece_at(system.obstacles.part(part), system.now);
      collect_along(system, &engine.grid(), piece, system.laws.least_radius, near);
      candidates.insert(candidates.end(), near.begin(), near.end());
    }
  }
  for (Slot slot = 0; slot < system.disc_kinds.size(); ++slot) {
    if (system.disc_kinds[slot] == kind) candidates.push_back(slot);
  }
  keep_distinct(candidates);
  std::vector<Slot> found;
  for (const auto [id, key] : sensors_around(engine, candidates)) {
    const Slot slot = system.slot_with_id(id);
    const Partner other = sensor_for(system, slot, key);
    if (system.kind_of(other) == kind) found.push_back(slot);
    if (other < first_obstacle && system.kind_of(slot) == kind) found.push_back(other);
  }
  keep_distinct(found);
  return found;
}

void note_arrivals(System& system, std::span<const Arrival> before, std::span<const Arrival> after) {
  CAROM_ASSERT(std::ranges::is_sorted(before), "the pairs are in order");
  for (const Arrival& arrival : after) {
    if (!std::ranges::binary_search(before, arrival)) system.arrivals.push_back(arrival);
  }
  for (const Arrival& visit : before) {
    if (!std::ranges::binary_search(after, visit)) system.visits.erase(visit);
  }
}

void order_arrivals(System& system) {
  keep_distinct_arrivals(system.arrivals);
  std::ranges::reverse(system.arrivals);
}

void count_arrival(System& system) {
  CAROM_ASSERT(!system.arrivals.empty() && system.laws.has_sensors, "a disc has arrived in a sensor");
  const Arrival arrival = system.arrivals.back();
  system.arrivals.pop_back();
  const Slot slot = system.slot_with_id(arrival.disc);
  const Partner other = slot == nobody ? nobody : sensor_for(system, slot, arrival.sensor);
  if (other == nobody || other <= slot || !senses(system, slot, other)) return;
  const bool with_disc = other < first_obstacle;
  const double gap = gap_to(system, slot, other);
  const double margin = sensing_margin(system, slot, other);
  if (gap > margin && (with_disc || !is_enclosed(system, slot, system.obstacles.part(other).obstacle))) return;
  if (std::abs(gap) <= 2 * margin) mark_as_counted(system, slot, other, margin);

  system.visits.insert(arrival);
  system.disturbed.push_back(slot);
  account(system, passing_contact(system, slot, other), {Outcome::sensed});
  if (system.recording) bring_record_to_now(system, slot);
}

bool leave_sensor(System& system, Slot slot, Partner other) {
  CAROM_ASSERT(slot < other, "the parties come in order");
  if (other == timer || (other >= first_obstacle && other < first_part) || !senses(system, slot, other)) return false;
  const Obstacles& obstacles = system.obstacles;
  bool leaves = false;
  const auto try_image = [&](Vec2 shift) { leaves = leaves || leaving_time(system, slot, other, shift) <= system.now; };
  if (other < first_obstacle) {
    try_image(obstacles.nearest_shift(system.position(other) - system.position(slot)));
  } else {
    obstacles.for_each_image(obstacles.part(other), system.position(slot),
                             system.bodies[slot].radius + taxicab(obstacles.period()) / 64, system.now,
                             [&](const PartImage& image) { try_image(image.shift); });
  }
  if (!leaves) return false;
  system.visits.erase(visit_of(system, slot, other));
  system.disturbed.push_back(slot);
  if (other < first_obstacle) system.disturbed.push_back(other);
  if (!system.recording) return true;
  record(system, passing_contact(system, slot, other), {Outcome::sensed});
  bring_record_to_now(system, slot);
  std::swap(system.records.back().sensed, system.records.back().left);
  return true;
}

}  // namespace carom::core
