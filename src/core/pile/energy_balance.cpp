#include "core/pile/energy_balance.hpp"

#include <algorithm>

namespace carom::core {

namespace {

/// The work that gravity does over the shifts.
double work_of_gravity(const Laws& laws, const Island& island) {
  double work = 0;
  for (const Member& member : island.members) work += dot(laws.gravity, member.shift) / member.inverse_mass;
  return work;
}

}  // namespace

double kinetic_energy(const Island& island, Vec2 Member::* velocity, double Member::* rim) {
  double twice = 0;
  for (const Member& member : island.members) {
    twice += (dot(member.*velocity, member.*velocity) + member.*rim * member.*rim / 2) / member.inverse_mass;
  }
  return twice / 2;
}

double work_of_drives(const Island& island) {
  double work = 0;
  for (const PileContact& contact : island.driven ? island.contacts : std::span<PileContact>()) work += contact.work();
  return work;
}

bool gains_energy(const Laws& laws, const Island& island) {
  return kinetic_energy(island, &Member::solved_velocity, &Member::solved_rim) >
         (kinetic_energy(island, &Member::velocity, &Member::rim) + work_of_gravity(laws, island) +
          work_of_drives(island)) *
             (1 + 1e-9);
}

double dual_energy(const Island& island) {
  double energy = kinetic_energy(island, &Member::solved_velocity, &Member::solved_rim);
  for (const PileContact& contact : island.contacts) {
    energy += contact.push * island.closable(contact) / island.tick - contact.work();
  }
  return energy;
}

bool gives_back(const Laws& laws, const Island& island) { return laws.elastic() && !island.driven && !laws.slows(); }

void rebound_if_stopped(const Island& island) {
  double before = 0;
  double after = 0;
  double blow = 0;
  for (const Member& member : island.members) {
    if (!member.held) continue;
    const Vec2 change = member.solved_velocity - member.velocity;
    before += dot(member.velocity, member.velocity) / member.inverse_mass;
    after += dot(member.solved_velocity, member.solved_velocity) / member.inverse_mass;
    blow += dot(change, change) / member.inverse_mass;
  }
  if (4 * after >= before || blow == 0) return;
  const double more = (before - after) / blow;
  for (Member& member : island.members) {
    if (member.held)
      member.solved_velocity = member.solved_velocity + (member.solved_velocity - member.velocity) * more;
  }
}

void balance_energy(const Laws& laws, const Island& island, double before) {
  const double fall = work_of_gravity(laws, island);
  const double available = before + fall;
  if (available < 0 && fall < 0 && !island.driven && std::ranges::none_of(island.contacts, &PileContact::embedded)) {
    for (Member& member : island.members) member.shift = member.shift * (greater(before, 0.0) / -fall);
  }
  const double after = kinetic_energy(island, &Member::solved_velocity, &Member::solved_rim);
  if (after == 0 || (after <= available * (1 + 1e-12) && !gives_back(laws, island))) return;
  const double scale = lesser(std::sqrt(greater(available, 0.0) / after), 2.0);
  for (Member& member : island.members) {
    member.solved_velocity = member.solved_velocity * scale;
    member.solved_rim *= scale;
  }
}

void exchange_energy(const Laws& laws, const Island& island, double before) {
  double after = 0;
  for (Member& member : island.members) {
    if (!member.held) continue;
    const double at_end = dot(member.solved_velocity, member.solved_velocity);
    const double at_start = greater(at_end - 2 * dot(laws.gravity, member.shift), 0.0);
    member.velocity = at_end > 0 ? member.solved_velocity * std::sqrt(at_start / at_end) : Vec2{};
    after += at_start / member.inverse_mass / 2;
  }
  // A member that falls from rest has less than nothing to give at once, so the others must wait for their share.
  if (after <= greater(before, 0.0)) return;
  const double scale = std::sqrt(greater(before, 0.0) / after);
  for (Member& member : island.members) member.velocity = member.velocity * scale;
}

}  // namespace carom::core
