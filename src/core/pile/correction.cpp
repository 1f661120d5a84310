#include "core/pile/correction.hpp"

#include <algorithm>

#include "core/pile/free_bodies.hpp"
#include "core/pile/room.hpp"
#include "core/pile/ties.hpp"

namespace carom::core {

namespace {

template <Grip grip>
void apply_impulse(Tick& tick, const Row& row) {
  const Double2 impulse = pair_of(grip == Grip::smooth ? row.normal * row.impulse.normal : row.impulse_vector());
  double lever = 0;
  if (grip == Grip::rolling && row.friction > 0)
    lever = rolling_share(tick.members[row.a].radius, tick.second(row).radius, row.with_disc());
  const auto push = [&](Step& step, Double2 linear, double share) {
    const Double2 velocity = pair_of(step.velocity) + linear * step.inverse_mass;
    step.velocity = {velocity[0], velocity[1]};
    const double turning = row.impulse.tangent + (grip == Grip::rolling ? row.impulse.rolling * share : -0.0);
    if constexpr (grip != Grip::smooth) step.rim -= 2 * turning * step.inverse_mass;
  };
  push(tick.steps[row.a], -impulse, lever);
  if (row.with_disc()) push(tick.steps[row.b], impulse, lever - 1);
}

/// Whether a member of a lattice has a flight too short for a large island's sweeps to tell it from none.
bool creeps(const Tick& tick, Index index) {
  const Member& member = tick.members[index];
  const double longest = tuning::most_noise / tuning::ticks_per_radius * member.radius;
  const Vec2 shift = tick.steps[index].shift;
  return tick.fitted && dot(shift, shift) <= longest * longest && member.growth == 0 && !tick.is_precise(index);
}

/// The share of a conflict's correction that falls to its first party. Discs give way equally, which ends soonest. A
/// far heavier one keeps its flight, unless they are `cramped` and the light one would shuttle between heavy ones.
double share_of_first(const Tick& tick, const Conflict& conflict, bool cramped) {
  if (conflict.b == absent) return 1;
  const double first = tick.steps[conflict.a].inverse_mass;
  const double second = tick.steps[conflict.b].inverse_mass;
  if (cramped || greater(first, second) <= tuning::lopsided_ratio * lesser(first, second)) return 0.5;
  return first > second ? 1 : 0;
}

void mend(Tick& tick, FlightCheck& check, const Conflict& conflict, bool cramped) {
  const Index second = conflict.b == absent ? conflict.a : conflict.b;
  const double lack = conflict.lack(tick);
  if (!(lack > 0)) return check.enqueue(tick, conflict.a);
  // Discs that have no gaps may have no room either, as in a lattice that fills its box. Standing needs none.
  if (conflict.surface_shift == Vec2{} && creeps(tick, conflict.a) && creeps(tick, second)) {
    for (const Index index : {conflict.a, second}) check.stop(tick, index);
    return;
  }
  const Island& island = tick.island(conflict.a);
  double overshoot = tuning::overshoot * tuning::firm_share * tuning::skin *
                     tick.scale(tick.members[conflict.a], tick.members[second]);
  // A lattice gets back no more gap than it had, since it would have to widen as a whole.
  const double usual = island.solved ? tuning::overshoot * island.intrusion : conflict.room;
  if (island.solved ? !island.driven : tick.fitted && !island.grows)
    overshoot = lesser(overshoot, greater(tuning::least_overshoot * lack, usual));
  if (conflict.surface == anchor) overshoot = 0;  // A bond's conflict aims well inside the error that it may have.
  const Vec2 move = conflict.normal * (lack + overshoot);
  const double share = share_of_first(tick, conflict, cramped);
  if (share > 0) check.move(tick, conflict.a, tick.steps[conflict.a].shift - move * share);
  if (share < 1) check.move(tick, second, tick.steps[second].shift + move * (1 - share));
}

/// No plane bounds the inside of an arc, or a surface that does not move as its rows took it to.
void suspect_near_parts(Tick& tick, FlightCheck& check) {
  for (const std::uint64_t pair : tick.near_parts) {
    const ObstaclePart& part = tick.system->obstacles.part(static_cast<Partner>(pair));
    if (part.bow() != nullptr || !tick.system->obstacles.frame(part).steady)
      check.enqueue(tick, static_cast<Index>(pair >> 32));
  }
}

}  // namespace

void Correction::judge_tie(const Tick& tick, const Row& row, Findings& found) {
  if (tick.is_well(row)) return;
  const double excess = excess_of_tie(tick, row);
  // A tight bond has no row for the contact of its discs, so their flights are always checked.
  if (excess > 0 || is_tight(*tick.system, *tick.ties[row.tie].bond)) found.suspects.push_back(row.a);
  if (excess == 0 || tick.islands[tick.island_of[row.a]].solved) return;
  found.overlaps.rows += 1;
  found.overlaps.deepest =
      greater(found.overlaps.deepest, excess / (tuning::skin * tick.scale(tick.members[row.a], tick.second(row))));
}

Overlaps Correction::follow_impulses(Tick& tick) {
  findings_.resize(tick.bands.size() + 1);
  sum_kicks(tick);
  tick.for_all_rows([&](const Band& band, std::size_t) {
    for (Index index = band.first; index < band.end; ++index)
      tick.steps[index] = {tick.members[index].velocity, tick.members[index].rim, tick.members[index].inverse_mass};
    with_grip(tick.grip, [&]<Grip grip>() {
      for (const Row& row : band.rows) apply_impulse<grip>(tick, row);
    });
  });
  tick.for_all_rows([&](const Band& band, std::size_t number) {
    Findings& found = findings_[number];
    found.overlaps = {};
    found.creeping = 0;
    found.suspects.clear();
    found.strays.clear();
    for (Index index = band.first; index < band.end; ++index) {
      Step& step = tick.steps[index];
      step.shift = step.velocity * tick.length;
      if (leaves_margin(tick.members[index], step.shift)) found.strays.push_back(index);
      if (tick.members[index].growth > 0) found.suspects.push_back(index);
    }
    // Two flights that keep to their sides of the plane between them cannot meet.
    for (const Row& row : band.rows) {
      if (row.tie != absent) {
        judge_tie(tick, row, found);
        continue;
      }
      const Vec2 other = row.with_disc() ? tick.steps[row.b].shift : tick.final_velocity(row) * tick.length;
      const double closing = dot(row.normal, tick.steps[row.a].shift - other);
      if (closing <= greater(row.gap, 0.0)) continue;
      const double distance = tick.members[row.a].radius + tick.second(row).radius;
      if (row.with_disc() &&
          misses_circle(row.normal * (row.gap + distance), other - tick.steps[row.a].shift, distance))
        continue;
      found.suspects.push_back(row.a);
      const double depth = closing - greater(row.gap, 0.0) - row.curve;
      if (depth <= 0 || tick.island(row.a).solved) continue;
      if (creeps(tick, row.a) && (row.with_disc() ? creeps(tick, row.b) : other == Vec2{})) {
        found.creeping += 1;
        continue;
      }
      found.overlaps.rows += 1;
      const double skin = tuning::skin * tick.scale(tick.members[row.a], tick.second(row));
      found.overlaps.deepest = greater(found.overlaps.deepest, depth / skin);
    }
  });
  Overlaps all;
  for (const Findings& found : findings_)
    all = {all.rows + found.overlaps.rows, greater(all.deepest, found.overlaps.deepest)};
  return all;
}

void Correction::part_embedded(Tick& tick, FlightCheck& check) {
  partings_.clear();
  for (std::size_t number = 0; number <= tick.bands.size(); ++number) {
    const Band& band = number < tick.bands.size() ? tick.bands[number] : tick.seam;
    for (const std::uint32_t place : band.embedded) {
      const Row& row = band.rows[place];
      if (row.gap >= 0) continue;
      partings_.resize(tick.members.size());
      const double scale = tick.scale(tick.members[row.a], tick.second(row));
      const Vec2 move = row.normal * lesser(-row.gap * (1 + tuning::least_overshoot), tuning::parting_rate * scale);
      partings_[row.a] = partings_[row.a] - move * (row.with_disc() ? 0.5 : 1);
      if (row.with_disc()) partings_[row.b] = partings_[row.b] + move / 2;
    }
  }
  for (Index index = 0; index < partings_.size(); ++index) {
    if (partings_[index] == Vec2{}) continue;
    const double most = tuning::longest_flight / 2 * tick.scale(tick.members[index], tick.members[index]);
    check.move(tick, index, tick.steps[index].shift + partings_[index] * lesser(1.0, most / norm(partings_[index])));
  }
}

void Correction::list_suspects(Tick& tick, FlightCheck& check) const {
  check.clear();
  for (const Findings& found : findings_) {
    for (const Index index : found.strays) check.note_stray(tick, index);
    for (const Index index : found.suspects) check.enqueue(tick, index);
  }
  suspect_near_parts(tick, check);
}

bool Correction::correct(Tick& tick, FlightCheck& check, double visits) {
  list_suspects(tick, check);
  part_embedded(tick, check);
  for (const Findings& found : findings_) visits += 2 * found.creeping;
  visits += static_cast<double>(check.waiting().size());
  for (int pass = 0; !check.waiting().empty(); ++pass) {
    const bool cramped = pass >= tuning::cramped_pass;
    const bool asks_bodies = cramped && !tick.bodies.empty();
    for (std::size_t left = check.waiting().size(); left > 0; --left, visits -= 1) {
      if (visits < 0) return false;
      conflicts_.clear();
      check.check_next(tick, conflicts_);
      for (const Conflict& conflict : conflicts_) {
        if (asks_bodies) ask_for_room(tick, conflict);
        mend(tick, check, conflict, cramped);
      }
    }
    if (!asks_bodies || !give_room(tick)) continue;
    rows_.find_near_parts(tick);
    suspect_near_parts(tick, check);
  }
  return true;
}

}  // namespace carom::core
