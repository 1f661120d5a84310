#include "core/pile/solver.hpp"

#include <algorithm>

#include "core/base/assert.hpp"
#include "core/base/keep_distinct.hpp"
#include "core/drive/growth.hpp"
#include "core/drive/obstacle_changes.hpp"
#include "core/motion/cloth_phases.hpp"
#include "core/pile/contact_memory.hpp"
#include "core/pile/direct_solver.hpp"
#include "core/pile/energy_balance.hpp"
#include "core/pile/guard.hpp"
#include "core/pile/hand_over.hpp"
#include "core/pile/impacts.hpp"

namespace carom::core {

namespace {

/// An island sleeps once all its discs have been slow for `ticks_to_sleep`, if each one's forces balance to within
/// `imbalance` of its weight. After `ticks_to_sleep_anyway` their low speeds prove as much.
constexpr std::uint32_t ticks_to_sleep = 25;
constexpr std::uint32_t ticks_to_sleep_anyway = 250;
constexpr double imbalance = 1e-3;

/// A driven island's `leeway`, and what it is cut to before anything is made to stall.
constexpr double first_leeway = 1;
constexpr double last_leeway = 0.02;

double sleep_speed(const Laws& laws, double radius) {
  const double usual = laws.has_gravity() && !laws.elastic() ? 0.05 * laws.natural_speed(radius) : 0;
  return greater(laws.rest_speed_for(radius), usual) / 10;
}

void forget_impulses(const Island& island) {
  for (PileContact& contact : island.contacts) contact.push = contact.drag = contact.couple = 0;
}

void follow_velocities(const Island& island, double tick) {
  for (Member& member : island.members) member.shift = member.solved_velocity * tick;
}

/// Sets each member's solved velocity to what it would be after the tick if it touched nothing.
void fly_freely(const System& system, const Island& island, double tick) {
  for (Member& member : island.members) {
    member.solved_velocity = member.velocity + system.laws.gravity * tick;
    member.solved_rim = member.rim;
    if (system.laws.has_drag()) {
      const double lost = system.laws.drag * tick;
      member.solved_velocity = member.velocity * (1 - lost / greater(norm(member.velocity), lost));
    }
    if (!system.laws.has_cloth()) continue;
    Spin spin = system.spins[member.slot].spin;
    coast(system.laws.cloth, member.radius, tick, member.solved_velocity, spin);
  }
}

/// Marks the members that must stay in the solver. `negligible` is a speed, L/T.
void mark_held(const Laws& laws, const Island& island, double tick, double negligible) {
  for (const PileContact& contact : island.contacts) {
    Member& a = island.members[contact.a];
    Member& b = contact.with_disc() ? island.members[contact.b] : a;
    // Without weight nothing will press touching discs together again, so only a real push holds them.
    const bool holds = laws.has_gravity()
                           ? contact.push > 0 || contact.gap - 2 * tick * island.solved_closing(contact) <
                                                     lesser(2 * contact.skin, contact.gap - contact.tolerance)
                           : contact.push * greater(a.inverse_mass, b.inverse_mass) > negligible;
    a.held |= holds || contact.embedded();
    b.held |= holds || contact.embedded();
  }
}

/// A member flies at the velocity with which it will end the tick, and so runs into a free disc that falls just ahead
/// of it. Such a disc must stay in the solver too.
void hold_those_in_the_way(const Island& island, double tick) {
  std::vector<const PileContact*> open;
  for (const PileContact& contact : island.contacts) {
    if (!contact.with_disc() || (island.members[contact.a].held && island.members[contact.b].held)) continue;
    open.push_back(&contact);
  }
  const auto holds = [&](const PileContact* contact) {
    Member& a = island.members[contact->a];
    Member& b = island.members[contact->b];
    const auto shift = [&](const Member& member) { return member.held ? member.shift : member.velocity * tick; };
    if (a.held == b.held || dot(contact->normal, shift(a) - shift(b)) < contact->gap) return false;
    return a.held = b.held = true;
  };
  while (std::erase_if(open, holds) > 0) {
  }
}

/// Takes the speed from discs that are wedged between obstacles, where no solver found the forces that stop them.
void stop_wedged(const Island& island, double tick) {
  if (std::ranges::all_of(island.contacts, &PileContact::with_disc)) return;
  for (Member& member : island.members) {
    if (member.lead != Vec2{}) continue;  // It turned round within the tick, so its shift is rightly short.
    const double allowed = 4 * dot(member.shift, member.shift);
    const double solved = dot(member.solved_velocity, member.solved_velocity) * tick * tick;
    if (solved <= allowed) continue;
    const double scale = std::sqrt(allowed / solved);
    member.solved_velocity = member.solved_velocity * scale;
    member.solved_rim *= scale;
  }
}

/// Counts each member's calm ticks, and returns whether the island is ready to sleep.
bool is_at_rest(System& system, const Island& island, double tick) {
  const Laws& laws = system.laws;
  const double balanced = imbalance * laws.gravity_strength * tick;
  bool ready = !laws.slows() && !island.driven;  // Cloth and drag stop their discs by themselves.
  bool held = false;
  for (const Member& member : island.members) {
    const double slow =
        greater(sleep_speed(laws, member.radius), 1e-6 * member.radius / tick * (laws.has_gravity() ? 0 : 1));
    const double squared_speed =
        dot(member.solved_velocity, member.solved_velocity) + member.solved_rim * member.solved_rim;
    const bool calm = squared_speed <= slow * slow && dot(member.shift, member.shift) <= 4 * slow * slow * tick * tick;
    std::uint32_t& ticks = system.pile_states[member.slot].calm_ticks;
    ticks = calm ? std::min(ticks + 1, ticks_to_sleep_anyway) : 0;
    const double change = taxicab(member.solved_velocity - member.velocity) + std::abs(member.solved_rim - member.rim);
    ready =
        ready && (laws.has_gravity() ? ticks >= (change <= balanced ? ticks_to_sleep : ticks_to_sleep_anyway) : calm);
    held |= member.held;
  }
  return ready && held;
}

}  // namespace

void PileSolver::tick(System& system, const Grid* grid) {
  std::vector<Slot>& members = system.pile.members;
  committed.clear();
  std::erase_if(members,
                [&](Slot slot) { return system.roles[slot] == Role::free || system.roles[slot] == Role::asleep; });
  system.pile.last_tick = system.now;
  if (members.empty()) return;
  // The members of the last tick are still in order, and only those that joined since need sorting.
  const auto joined = std::ranges::is_sorted_until(members);
  heap_sort({joined, members.end()});
  std::inplace_merge(members.begin(), joined, members.end());
  members.erase(std::unique(members.begin(), members.end()), members.end());

  double radii = 0;
  double top_squared_speed = 0;
  for (const Slot slot : members) {
    bring_member_to_now(system, slot);
    const Vec2 velocity = system.pile_states[slot].velocity;
    radii += system.radius(slot);
    top_squared_speed = std::max({top_squared_speed, dot(velocity, velocity), system.swell(slot) * system.swell(slot)});
  }
  const double length = tick_length(system.laws, radii / static_cast<double>(members.size()),
                                    greater(std::sqrt(top_squared_speed), system.obstacles.top_speed()));
  const double end = greater(system.now + length, system.now * (1 + 0x1p-51));
  const double tick = end - system.now;

  for (Island& island : finder.find(system, grid, tick)) solve(system, grid, island);
  system.pile.next_tick = end;
  std::erase_if(members,
                [&](Slot slot) { return system.roles[slot] == Role::free || system.roles[slot] == Role::asleep; });
  system.disturbed.insert(system.disturbed.end(), finder.free_neighbours.begin(), finder.free_neighbours.end());
}

void PileSolver::load_drives(const System& system, Island& island) const {
  if (!system.laws.driven) return;
  for (Member& member : island.members) {
    member.swell = greater(system.swell(member.slot), 0.0);
    island.driven |= system.swells(member.slot);
  }
  for (PileContact& contact : island.contacts) {
    if (contact.partner >= first_part) {
      const ObstaclePart& part = system.obstacles.part(contact.partner);
      contact.surface_velocity = part.velocity;
      contact.was_stalled = std::ranges::find(was_stalled, part.obstacle) != was_stalled.end();
      island.driven |= system.obstacles.owner(part).course.velocity != Vec2{};
    }
    contact.drive = island.members[contact.a].swell + (contact.with_disc() ? island.members[contact.b].swell : 0) -
                    dot(contact.normal, contact.surface_velocity);
  }
}

void PileSolver::solve(System& system, const Grid* grid, Island& island) {
  const Laws& laws = system.laws;
  const double tick = island.tick;
  load_drives(system, island);
  const double arriving =
      gives_back(laws, island) ? kinetic_energy(island, &Member::velocity, &Member::rim) - system.work : 0;
  const bool had_impacts = resolve_impacts(system, island, tick);
  if (laws.has_gravity()) recall_forces(system, island, tick);
  const double radius = greater(island.members[0].radius, laws.least_radius);
  const double negligible = 1e-11 * radius / tick;
  if (island.driven) island.leeway = first_leeway;
  for (;;) {
    const std::vector<const PileContact*> crushed = find_motion(system, island, negligible / 100, had_impacts);
    if (crushed.empty()) break;
    // In a large island, what looks like a lack of room may be a lack of sweeps.
    if (!island.is_small() && std::exchange(island.leeway, last_leeway) > last_leeway) continue;
    for (const PileContact* contact : crushed) {
      if (contact->surface_velocity != Vec2{})
        stall_obstacle(system, grid, system.obstacles.part(contact->partner).obstacle);
      for (const std::uint32_t index : {contact->a, contact->with_disc() ? contact->b : contact->a}) {
        stall_swelling(system, island.members[index].slot);
        island.members[index].held = true;
      }
    }
    load_drives(system, island);
    forget_impulses(island);
  }
  CAROM_ASSERT(std::ranges::all_of(island.contacts,
                                   [&](const PileContact& contact) {
                                     return island.final_gap(contact) >= contact.floor() - contact.tolerance;
                                   }),
               "the shifts leave no overlap");
  mark_held(laws, island, tick, negligible);
  if (laws.has_gravity()) hold_those_in_the_way(island, tick);
  stop_wedged(island, tick);

  const bool falls_asleep = is_at_rest(system, island, tick);
  remember_forces(system, island, tick, falls_asleep);
  if (falls_asleep) return put_to_sleep(system, island);

  // A disc that nothing holds flies on from the start of the tick, so it takes no part in the balance of energy.
  double leaving = 0;
  for (Member& member : island.members) {
    if (member.held) continue;
    leaving += (dot(member.velocity, member.velocity) + member.rim * member.rim / 2) / member.inverse_mass / 2;
    member.solved_velocity = member.shift = {};
    member.solved_rim = 0;
  }
  system.work += work_of_drives(island);
  // The work that is booked meanwhile is the heat of the tick's impacts.
  const double before = gives_back(laws, island)
                            ? arriving + system.work
                            : kinetic_energy(island, &Member::velocity, &Member::rim) + work_of_drives(island);
  if (gives_back(laws, island)) rebound_if_stopped(island);
  if (!laws.has_cloth()) balance_energy(laws, island, before - leaving);
  if (gives_back(laws, island)) exchange_energy(laws, island, before - leaving);
  commit(system, island, tick);
}

bool PileSolver::solve_velocities(const System& system, const Island& island, double tick, double precision) {
  fly_freely(system, island, tick);
  impulses_.solve_velocities(island, system.laws, tick, precision);
  if (!island.is_small()) return true;
  const auto is_sound = [&] {
    follow_velocities(island, tick);
    return !impulses_.shifts_overlap(island) && !gains_energy(system.laws, island);
  };
  if (is_sound()) return true;
  solve_directly(island, tick);
  return is_sound();
}

std::vector<const PileContact*> PileSolver::find_motion(const System& system, const Island& island, double precision,
                                                        bool had_impacts) {
  const double tick = island.tick;
  impulses_.prepare(island);
  if (!solve_velocities(system, island, tick, precision)) {
    // The remembered forces may have led the solver astray, as those that lock a row between two walls can. If it does
    // no better without them, they are kept, so that a hard problem converges over several ticks.
    const std::vector<Member> members(island.members.begin(), island.members.end());
    const std::vector<PileContact> contacts(island.contacts.begin(), island.contacts.end());
    const double remembered = dual_energy(island);
    forget_impulses(island);
    if (!solve_velocities(system, island, tick, precision) && remembered < dual_energy(island)) {
      std::ranges::copy(members, island.members.begin());
      std::ranges::copy(contacts, island.contacts.begin());
    }
  }
  if (had_impacts) {
    // The leads put each disc just where its impacts would have. They are kept only if that leaves nothing to correct.
    for (Member& member : island.members) member.shift = member.solved_velocity * tick + member.lead;
    if (!impulses_.shifts_overlap(island) && std::ranges::none_of(island.contacts, &PileContact::embedded)) return {};
  }
  follow_velocities(island, tick);
  if (impulses_.correct_shifts(island)) return {};
  return guard_shifts(island);
}

void PileSolver::commit(System& system, const Island& island, double tick) {
  const double per_time = 1 / tick;
  for (const Member& member : island.members) {
    const Slot slot = member.slot;
    if (!member.held) {
      leave_pile(system, slot);
      system.disturbed.push_back(slot);
      continue;
    }
    PileState& state = system.pile_states[slot];
    system.bodies[slot].velocity = member.shift * per_time;
    if (gives_back(system.laws, island)) state.velocity = member.velocity;
    state.acceleration = (member.solved_velocity - state.velocity) * per_time;
    state.spin_acceleration =
        member.solved_rim == member.rim ? 0 : (member.solved_rim - member.rim) * per_time / member.radius;
    state.diversions = 0;
    if (system.laws.has_cloth()) {
      Vec2 velocity = member.velocity;
      coast(system.laws.cloth, member.radius, tick, velocity, system.spins[slot].spin);
    }
    // A disc that was pushed beyond its reach may meet something that is not among its contacts.
    const double room = member.reach - member.swell * tick;
    const bool proven = dot(member.shift, member.shift) <= room * room;
    system.roles[slot] = proven ? Role::committed : Role::diverted;
    (proven && !member.watched ? committed : system.disturbed).push_back(slot);
  }
}

void PileSolver::put_to_sleep(System& system, const Island& island) {
  for (const Member& member : island.members) {
    PileState& state = system.pile_states[member.slot];
    state = {.virial = state.virial, .calm_ticks = state.calm_ticks};
    system.bodies[member.slot].velocity = {};
    if (system.laws.has_friction()) system.rotations[member.slot].spin = 0;
    system.roles[member.slot] = Role::asleep;
    (member.watched ? system.disturbed : committed).push_back(member.slot);
  }
}

}  // namespace carom::core
