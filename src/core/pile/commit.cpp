#include "core/pile/commit.hpp"

#include <algorithm>

#include "core/motion/cloth_phases.hpp"
#include "core/pile/forces.hpp"
#include "core/pile/free_bodies.hpp"
#include "core/pile/well_edges.hpp"

namespace carom::core {

namespace {

class CellCheck {
 public:
  explicit CellCheck(const GridLayout& layout)
      : side_{layout.x.side, layout.y.side}, repeat_{layout.x.repeat(), layout.y.repeat()}, per_repeat_(1 / repeat_) {}

  /// Whether a straight flight from a body's stored place ends in its cell.
  [[nodiscard]] bool keeps(const Body& body, Vec2 shift) const {
    Double2 offset = pair_of(body.position) - (Double2{1.0 * body.column, 1.0 * body.row} + 0.5) * side_;
    offset += pair_of(shift) - rounded(offset * per_repeat_) * repeat_;
    const Double2 spare = side_ / 2 - greater(offset, -offset);
    return lesser(spare[0], spare[1]) > 0;
  }

 private:
  Double2 side_;
  Double2 repeat_;
  Double2 per_repeat_;
};

/// A speed that the solver cannot tell from rest in an island, L/T.
double noise_in(const Tick& tick, const Island& island, double radius) {
  const Laws& laws = tick.system->laws;
  const double scale = laws.accelerates() ? laws.natural_speed(radius) : tuning::least_pace * laws.rest_speed;
  const double size = island.size;
  return scale *
         (island.is_precise() ? lesser(tuning::least_noise * size * size, tuning::most_noise) : tuning::most_noise);
}

/// Whether a member may hang from a tie with nothing to stop its spin, which it then keeps in its sleep.
bool spins_freely(const Island& island, const Step& step) { return island.tied && !step.is(Step::rubbed); }

/// Finds which islands are pushed, and for how long each has been calm.
void judge_islands(Tick& tick) {
  const Laws& laws = tick.system->laws;
  for (Index index = 0; index < tick.members.size(); ++index) {
    const Step& step = tick.steps[index];
    Island& island = tick.island(index);
    if (!island.pushed) island.pushed = step.is(Step::pushed);
    if (!island.calm) continue;
    const Member& member = tick.members[index];
    const double noise = noise_in(tick, island, member.radius);
    const double flight = noise * tick.length;
    const double rim = spins_freely(island, step) && !laws.slows() ? 0 : step.rim;
    island.calm = dot(step.velocity, step.velocity) + rim * rim <= noise * noise &&
                  step.withheld <= tuning::withheld_share * noise && dot(step.shift, step.shift) <= 4 * flight * flight;
    // The forces that stop a disc which was struck since the last tick are not those of its rest.
    const Vec2 arrival = tick.arrival_of(member);
    if (laws.has_gravity() && dot(arrival, arrival) > noise * noise) island.calm = false;
    island.calm_ticks = std::min(island.calm_ticks, member.calm_ticks);
    // Forces are known only where all the impulses stand for one time, which is not so for discs that have just woken.
    if (island.interval != 0 && island.interval != member.interval) island.even = false;
    island.interval = member.interval;
    island.drift = island.drift + step.velocity / noise;
  }
  for (const FreeBody& body : tick.bodies) {
    if (body.member == absent) continue;
    Island& island = tick.island(body.member);
    // As with a disc, the forces that stop it after a blow are not those of its rest.
    const double speed = greater(std::abs(body.final_speed()), std::abs(body.last_speed));
    if (speed > noise_in(tick, island, tick.members[body.member].radius)) island.calm = false;
  }
  for (Island& island : tick.islands) {
    island.pushed |= island.pinned;
    const double drift = laws.has_gravity() && !laws.pulls() ? cross(island.drift, laws.gravity) / laws.gravity_strength
                                                             : norm(island.drift);
    // Cloth and drag stop their discs by themselves.
    const bool rests = island.pushed && !island.driven && (island.pinned || island.tied || !laws.slows());
    island.calm = island.calm && rests && !(std::abs(drift) > tuning::drift_share * island.size);
    const std::uint32_t needed = !island.loaded        ? 0
                                 : island.is_precise() ? tuning::precise_calm_ticks
                                                       : tuning::calm_ticks;
    const double fall = laws.gravity_strength * tick.length;
    const bool balanced = !laws.has_gravity() || (island.even && island.error <= tuning::resting_error * fall);
    island.sleeps = island.calm && balanced && island.calm_ticks >= needed;
  }
}

bool is_held(const Tick& tick, const Island& island, const Member& member, const Step& step) {
  const System& system = *tick.system;
  if (step.corrected || step.is(Step::past_edge) || (tick.hasty && step.is(Step::near))) return true;
  if (system.swells(member.slot) && system.swellings[member.slot].stalled) return true;
  return island.pushed && (step.is(Step::pushed) || step.is(Step::lingers));
}

void store_step(const Tick& tick, const Island& island, const Member& member, const Step& step) {
  System& system = *tick.system;
  const Laws& laws = system.laws;
  PileState& state = system.pile_states[member.slot];
  const double lag = tick.lag_of(member);
  const double ahead = member.interval - lag;
  const Vec2 gravity = tick.gravity_of(member);
  if (laws.has_cloth())
    coast(laws.cloth, member.radius, member.interval, state.velocity, system.spins[member.slot].spin);

  // The velocity of a flight is that of its middle, so the acceleration gives that of its start.
  state.abrupt = laws.slows() || island.guarded || (step.is(Step::pushed) && !island.smooth);
  if (state.abrupt) {
    // Where no smooth force is known, weight alone changes the speed, so that the energy reads the same all tick.
    const Vec2 fall = gravity * tick.length;
    const double along = island.is_precise() && gravity != Vec2{}
                             ? dot(gravity, step.velocity) / (dot(step.velocity, step.velocity) + dot(fall, fall))
                             : 0;
    state.acceleration = step.velocity * along;
    state.spin_acceleration = 0;
  } else {
    const double carried = carried_time(tick, member);
    const Vec2 change = step.velocity - member.velocity + gravity * member.interval;
    const double turn = step.rim == member.rim ? 0 : (step.rim - member.rim) / member.radius;
    state.acceleration = (change + state.acceleration * carried) * member.per_time;
    state.spin_acceleration = (turn + state.spin_acceleration * carried) * member.per_time;
  }
  state.velocity = step.velocity - state.acceleration * ahead;
  if (laws.has_friction() && member.radius > 0)
    system.rotations[member.slot].spin = step.rim / member.radius - state.spin_acceleration * ahead;
  state.kicked_until = system.now + ahead;
  state.precise = island.is_precise();
  state.diversions = 0;
  state.calm_ticks = island.calm ? std::min(member.calm_ticks + (tick.hasty ? 0 : 1), tuning::calm_ticks) : 0;
  system.bodies[member.slot].velocity = step.corrected ? step.shift / tick.length : step.velocity;
  system.roles[member.slot] = step.watched ? Role::diverted : Role::committed;
}

void put_to_sleep(System& system, Slot slot, const Island& island, const Step& step) {
  system.pile_states[slot] = {.calm_ticks = tuning::calm_ticks, .precise = island.is_precise()};
  system.bodies[slot].velocity = {};
  const bool spins_on = system.laws.has_friction() && spins_freely(island, step) &&
                        std::abs(step.rim) > tuning::most_noise * system.laws.natural_speed(system.radius(slot));
  if (system.laws.has_friction() && !spins_on) system.rotations[slot].spin = 0;
  // Without a load nothing presses at rest, and the last forces were those that stopped the disc.
  if (!island.loaded) {
    system.contact_memories[slot][0].normal = 0;
    system.bonds.for_each_of(slot, [](BondState& bond) { bond.tension = 0; });
  }
  system.roles[slot] = Role::asleep;
}

/// A sleeper's contacts go on adding to the pressure.
void store_virials(Tick& tick) {
  tick.for_all_rows([&](const Band& band, std::size_t) {
    for (const Row& row : band.rows) {
      if (!row.with_disc() || (row.tie != absent && !tick.is_well(row)) || !tick.island(row.a).sleeps ||
          !tick.island(row.a).loaded)
        continue;
      const Member& holder = address_of(tick, row).holder;
      const double force = row.impulse.normal * holder.per_time;
      tick.system->pile_states[holder.slot].virial += force * lever_of(tick, row);
    }
  });
}

}  // namespace

bool Commit::run(Tick& tick, Commitments& commitments) {
  System& system = *tick.system;
  mark_members(tick);
  for (Index index = 0; system.laws.has_wells && index < tick.members.size(); ++index) {
    if (is_past_edge(system, tick.members[index].slot)) tick.steps[index].marks |= Step::past_edge;
  }
  judge_islands(tick);
  remember_forces(tick);
  shares_.resize(tick.bands.size());
  tick.for_each_band([&](const Band& band, std::size_t number) { store_steps(tick, band, shares_[number]); });

  for (const Share& share : shares_) {
    commitments.staying.insert(commitments.staying.end(), share.staying.begin(), share.staying.end());
    commitments.crossing.insert(commitments.crossing.end(), share.crossing.begin(), share.crossing.end());
    system.disturbed.insert(system.disturbed.end(), share.disturbed.begin(), share.disturbed.end());
    system.work += share.lift;
    for (const Index index : share.released) {
      const Slot slot = tick.members[index].slot;
      go_ballistic(system, slot);
      tick.island(index).sleeps ? put_to_sleep(system, slot, tick.island(index), tick.steps[index])
                                : leave_pile(system, slot);
    }
  }
  if (std::ranges::any_of(tick.islands, [](const Island& island) { return island.sleeps && island.loaded; }))
    store_virials(tick);
  rest_bodies(tick);
  return std::ranges::all_of(tick.islands, &Island::sleeps);
}

void Commit::store_steps(Tick& tick, const Band& band, Share& share) {
  System& system = *tick.system;
  // The solver knows nothing of pockets, of wells, of rules that do not bounce, or of the thermostat.
  const bool has_other_events =
      system.laws.thermostat || system.kinds.has_actions() || system.laws.has_cloth() || system.laws.has_wells;
  for (std::vector<Slot>* list : {&share.staying, &share.crossing, &share.disturbed, &share.released}) list->clear();
  share.lift = 0;
  const CellCheck cells(tick.grid == nullptr ? GridLayout{} : tick.grid->layout());
  for (Index index = band.first; index < band.end; ++index) {
    if (index + prefetch_distance < band.end) {
      prefetch_member(system, tick.members[index + prefetch_distance].slot);
      prefetch_forces(system, tick.members[index + prefetch_distance].slot);
    }
    const Island& island = tick.island(index);
    const Member& member = tick.members[index];
    const Step& step = tick.steps[index];
    if (ContactMemory& memory = system.contact_memories[member.slot]; step.forces_kept < memory.size())
      memory[step.forces_kept].normal = 0;
    tick.index_of[member.slot] = absent;
    if (island.sleeps || !is_held(tick, island, member, step)) {
      share.released.push_back(index);
      share.disturbed.push_back(member.slot);
      continue;
    }
    store_step(tick, island, member, step);
    // Growth lifts discs by correction alone, and that is work.
    if (step.corrected && island.driven)
      share.lift -= dot(tick.gravity_of(member), step.shift - step.velocity * tick.length) / member.inverse_mass;
    if (step.watched || has_other_events) {
      share.disturbed.push_back(member.slot);
    } else {
      (cells.keeps(system.bodies[member.slot], step.shift) ? share.staying : share.crossing).push_back(member.slot);
    }
  }
}

}  // namespace carom::core
