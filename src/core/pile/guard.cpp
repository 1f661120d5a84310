#include "core/pile/guard.hpp"

#include <algorithm>

#include "core/base/disjoint_sets.hpp"
#include "core/pile/energy_balance.hpp"

namespace carom::core {

namespace {

/// The discs that the guard has made to move as one. A convoy keeps the momentum of its discs, but for what a surface
/// takes, and that goes in `Tick::arrests`.
class Convoys {
 public:
  explicit Convoys(Tick& tick) : tick_(tick), convoys_(tick.members.size()) { sets_.reset(tick.members.size()); }

  void join(Index a, Index b) {
    Convoy& one = convoy_of(a);
    Convoy& other = convoy_of(b);
    if (&one == &other) return;
    if (one.halted_by != nobody) halt(b, one.halted_by);
    if (other.halted_by != nobody) halt(a, other.halted_by);
    const double mass = one.mass + other.mass;
    const Convoy both{mass, one.velocity + (other.velocity - one.velocity) * (other.mass / mass),
                      one.shift + (other.shift - one.shift) * (other.mass / mass), one.halted_by};
    sets_.join(a, b);
    convoy_of(a) = both;
  }

  /// Turns a convoy along the surface that it would cut.
  void deflect(const Conflict& conflict) {
    Convoy& convoy = convoy_of(conflict.a);
    const Vec2 normal = conflict.normal;
    const Vec2 lost = normal * greater(dot(normal, convoy.velocity), 0.0);
    tick_.arrests.push_back({conflict.surface, lost * convoy.mass});
    convoy.velocity = convoy.velocity - lost;
    convoy.shift =
        convoy.shift - normal * greater(dot(normal, convoy.shift - conflict.surface_shift) - conflict.room, 0.0);
  }

  /// Makes a member's convoy stand, and with it any that joins it later.
  void halt(Index member, Partner surface) {
    Convoy& convoy = convoy_of(member);
    if (convoy.halted_by != nobody) return;
    tick_.arrests.push_back({surface, convoy.velocity * convoy.mass});
    convoy = {.mass = convoy.mass, .halted_by = surface};
  }

  /// Gives each disc the motion of its convoy.
  void set_steps(FlightCheck& check) {
    for (const Index index : members_) {
      const Convoy& convoy = convoys_[sets_.find(index)];
      Step& step = tick_.steps[index];
      step.overrule(convoy.velocity);
      if (convoy.halted_by != nobody) step.rim = 0;
      if (convoy.shift != step.shift) check.move(tick_, index, convoy.shift);
    }
  }

 private:
  struct Convoy {
    double mass = 0;  ///< It is zero for a disc that the guard has not met, M.
    Vec2 velocity;
    Vec2 shift;
    Partner halted_by = nobody;
  };

  Convoy& convoy_of(Index member) {
    Convoy& convoy = convoys_[sets_.find(member)];
    if (convoy.mass > 0) return convoy;
    members_.push_back(member);
    const Step& step = tick_.steps[member];
    return convoy = {1 / step.inverse_mass, step.velocity, step.shift};
  }

  Tick& tick_;
  DisjointSets sets_;
  std::vector<Convoy> convoys_;  ///< By the first member of each.
  std::vector<Index> members_;
};

void add_obstacle_to(Crush& crush, const Tick& tick, Index member, Partner surface) {
  crush.obstacles.push_back(tick.system->obstacles.part(surface).obstacle);
  crush.costly |= !tick.islands[tick.island_of[member]].is_exact();
}

/// Adds whatever drives a conflict that no change of flight can end.
void add_drives_to(Crush& crush, const Tick& tick, const Conflict& conflict) {
  if (conflict.surface_shift != Vec2{}) add_obstacle_to(crush, tick, conflict.a, conflict.surface);
  for (const Index index : {conflict.a, conflict.b}) {
    if (index != absent && tick.members[index].growth > 0) crush.growing.push_back(tick.members[index].slot);
  }
}

/// No straight flight of a whole tick may lead through a neck of a disc's own width. So a disc that a surface has
/// halted goes as much of its `flight` as is free, which centres it for the next tick.
void edge_forward(Tick& tick, FlightCheck& check, Index index, Vec2 flight) {
  std::vector<Conflict> conflicts;
  for (int halvings = 1; halvings <= tuning::most_halvings + 1; ++halvings) {
    flight = halvings <= tuning::most_halvings ? flight / 2 : Vec2{};
    conflicts.clear();
    check.move(tick, index, flight);
    check.check_next(tick, conflicts);
    if (conflicts.empty()) return;
  }
}

/// How the moving surfaces press on one island.
struct Press {
  double force = 0;    ///< M L/T².
  double lasting = 0;  ///< The part of it that the last tick had too.
  double speed = 0;    ///< Of the fastest surface, L/T.
  const Row* hardest = nullptr;
  double mass = 0;   ///< Of the island, M.
  double blows = 0;  ///< The force that turns back its discs, M L/T².
};

}  // namespace

Crush guard_flights(Tick& tick, FlightCheck& check) {
  Crush crush{.costly = true};
  Convoys convoys(tick);
  std::vector<Conflict> conflicts;
  std::vector<std::pair<Index, Vec2>> halted;
  for (int pass = 0; !check.waiting().empty(); ++pass) {
    conflicts.clear();
    while (!check.waiting().empty()) check.check_next(tick, conflicts);
    const bool late = pass >= tuning::deflecting_passes;
    for (const Conflict& conflict : conflicts) {
      tick.island(conflict.a).guarded = true;
      const Vec2 other = conflict.b == absent ? Vec2{} : tick.steps[conflict.b].shift;
      if (late && tick.steps[conflict.a].shift == other) {
        add_drives_to(crush, tick, conflict);
      } else if (conflict.b != absent) {
        convoys.join(conflict.a, conflict.b);
      } else if (late) {
        convoys.halt(conflict.a, conflict.surface);
        halted.emplace_back(conflict.a, tick.steps[conflict.a].shift);
      }
    }
    for (const Conflict& conflict : conflicts) {
      if (late) break;
      if (conflict.b == absent) convoys.deflect(conflict);
      check.enqueue(tick, conflict.a);
    }
    convoys.set_steps(check);
  }
  if (crush.any()) return crush;
  for (const auto& [index, flight] : halted) {
    if (tick.steps[index].shift == Vec2{}) edge_forward(tick, check, index, flight);
  }
  return crush;
}

bool drop_runaways(Tick& tick) {
  std::vector<EnergyBalance> balances(tick.islands.size());
  for (Index index = 0; index < tick.members.size(); ++index) {
    const Member& member = tick.members[index];
    const Step& step = tick.steps[index];
    const double noise = tuning::runaway_noise * member.radius / tick.length;
    balances[tick.island_of[index]].add_member(member, step.velocity, step.rim, noise);
  }
  for (const Row& row : tick.seam.rows) balances[tick.island_of[row.a]].add_row(tick, row);
  for (const FreeBody& body : tick.bodies) {
    if (body.member != absent && !body.blocked) balances[tick.island_of[body.member]].add_body(body, body.kick);
  }
  const auto ran_away = [&](Index index) {
    return !tick.island(index).solved && balances[tick.island_of[index]].gains(tuning::runaway_gain);
  };
  bool any = false;
  for (Index index = 0; index < tick.members.size(); ++index) {
    if (ran_away(index)) any = tick.island(index).failed = true;
  }
  if (!any) return false;
  tick.for_all_rows([&](Band& band, std::size_t) {
    for (Row& row : band.rows) row.impulse = ran_away(row.a) ? Impulse<double>{} : row.impulse;
  });
  return true;
}

Crush find_failures(const Tick& tick) {
  Crush crush;
  for (const Row& row : tick.seam.rows) {
    if (row.with_disc() || !tick.islands[tick.island_of[row.a]].failed) continue;
    const Surface& surface = tick.surface(row);
    if (dot(row.normal, surface.velocity) < 0) add_obstacle_to(crush, tick, row.a, surface.partner);
  }
  return crush;
}

Crush find_locks(const Tick& tick, bool struggles) {
  const double gravity = tick.system->laws.gravity_strength;
  std::vector<Press> presses;  // By island.
  for (const Row& row : tick.seam.rows) {
    if (row.with_disc() || row.impulse.normal == 0 || !tick.is_driven(row)) continue;
    presses.resize(tick.islands.size());
    Press& press = presses[tick.island_of[row.a]];
    const double force = row.impulse.normal * tick.members[row.a].per_time;
    press.force += force;
    press.lasting += lesser(force, tick.surface(row).last_force);
    press.speed = greater(press.speed, norm(tick.surface(row).velocity));
    if (press.hardest == nullptr || row.impulse.normal > press.hardest->impulse.normal) press.hardest = &row;
  }
  for (Index index = 0; !presses.empty() && index < tick.members.size(); ++index) {
    Press& press = presses[tick.island_of[index]];
    if (press.hardest == nullptr) continue;
    const Member& member = tick.members[index];
    // No blow does more than turn a disc back.
    const double change = lesser(norm(tick.steps[index].velocity - member.velocity), 2 * norm(member.velocity));
    press.mass += 1 / member.inverse_mass;
    press.blows += change * member.per_time / member.inverse_mass;
  }
  for (const FreeBody& body : tick.bodies) {
    if (presses.empty() || body.member == absent || body.blocked) continue;
    Press& press = presses[tick.island_of[body.member]];
    press.mass += 1 / body.inverse_mass;
    press.blows += 2 * std::abs(body.speed) / (tick.length * body.inverse_mass);
  }
  Crush crush;
  for (std::size_t number = 0; number < presses.size(); ++number) {
    const Press& press = presses[number];
    if (press.hardest == nullptr) continue;
    const double needed = press.mass * (gravity + press.speed / tick.length) + press.blows;
    const bool fails = struggles || tick.islands[number].error > tuning::locking_error * press.speed;
    if ((fails ? press.force : press.lasting) > tuning::locking_force * needed ||
        press.force > (tick.islands[number].tied ? tuning::locking_linkage : tuning::locking_blow) * needed)
      add_obstacle_to(crush, tick, press.hardest->a, tick.surface(*press.hardest).partner);
  }
  return crush;
}

}  // namespace carom::core
