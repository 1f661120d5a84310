#include "carom/world.hpp"
#include "core/contact/books.hpp"
#include "core/world/world_state.hpp"

namespace carom {

using core::Slot;

std::vector<std::string> World::kind_names() const {
  core::Kinds walls;
  walls.begin();
  return (state_->engine.system.laws.has_kinds ? state_->engine.system.kinds : walls).names();
}

std::vector<std::uint16_t> World::kinds() const {
  const core::System& system = state_->engine.system;
  std::vector<std::uint16_t> all;
  all.reserve(size());
  for (Slot slot = 0; slot < system.bodies.size(); ++slot) {
    if (!system.bodies[slot].removed()) all.push_back(system.kind_of(slot));
  }
  return all;
}

std::vector<std::optional<Color>> World::colors() const {
  std::vector<std::optional<Color>> all;
  if (state_->colors.empty()) return all;
  for (const DiscId id : ids()) {
    const auto found = state_->colors.find(id);
    all.push_back(found == state_->colors.end() ? std::nullopt : std::optional(found->second));
  }
  return all;
}

std::vector<KindReport> World::kind_reports() const {
  const core::System& system = state_->engine.system;
  if (!system.laws.has_kinds) return {};
  std::vector<core::KindAccount> accounts = system.kinds.accounts;
  std::vector<KindReport> reports(accounts.size());
  for (Slot slot = 0; slot < system.bodies.size(); ++slot) {
    if (system.bodies[slot].removed()) continue;
    system.add_steady_impulses(slot, accounts);
    KindReport& report = reports[system.kind_of(slot)];
    const Vec2 velocity = system.velocity(slot);
    ++report.discs;
    report.kinetic_energy +=
        system.bodies[slot].mass * dot(velocity, velocity) / 2 + core::energy_of_spin(system, slot);
  }
  std::vector<KindReport> named;
  for (std::size_t kind = 1; kind < reports.size(); ++kind) {
    const core::KindAccount& account = accounts[kind];
    const bool of_wall = kind <= 4 && system.obstacles.wall_distance(kind - 1, {}) != core::never;
    if (kind <= 4 && !of_wall && !account.has_obstacles && reports[kind].discs == 0) continue;
    named.push_back({system.kinds.names()[kind], reports[kind].discs, reports[kind].kinetic_energy,
                     of_wall || account.has_obstacles, account.contacts, account.impulse, account.energy_given});
  }
  return named;
}

void World::State::restart_accounts() {
  core::System& system = engine.system;
  for (core::KindAccount& account : system.kinds.accounts) account = {account.has_obstacles};
  system.accounts_since = system.now;
}

}  // namespace carom
