#include <bit>
#include <numbers>

#include "carom/world.hpp"
#include "core/base/compensated_sum.hpp"
#include "core/motion/cloth_phases.hpp"
#include "core/world/world_state.hpp"

namespace carom {

using core::Slot;

namespace {

/// What the thermal motion leaves out: the drift of the whole along each axis that conserves momentum.
struct Drift {
  double energy = 0;
  double axes = 0;
};

Drift drift_of(const World& world, const core::System& system) {
  if (!system.obstacles.parts().empty() || system.laws.has_cloth() || world.size() < 2) return {};
  core::CompensatedSum mass;
  for (const core::Body& body : system.bodies) mass.add(body.mass);
  const Vec2 momentum = world.momentum();
  Drift drift;
  for (const auto axis : {&Vec2::x, &Vec2::y}) {
    if (system.obstacles.walls().to.*axis != core::never || system.laws.gravity.*axis != 0) continue;
    drift.energy += momentum.*axis * (momentum.*axis / mass.value()) / 2;
    ++drift.axes;
  }
  return drift;
}

double energy_of_centres(const core::System& system) {
  core::CompensatedSum twice;
  for (Slot slot = 0; slot < system.bodies.size(); ++slot) {
    const Vec2 velocity = system.velocity(slot);
    twice.add(system.bodies[slot].mass * dot(velocity, velocity));
  }
  return twice.value() / 2;
}

double temperature_of(double kinetic_energy, const Drift& drift, std::size_t discs) {
  return discs == 0 ? 0 : std::max(kinetic_energy - drift.energy, 0.0) / (static_cast<double>(discs) - drift.axes / 2);
}

/// The pressure's sums, with the loads of the discs that are now sliding or asleep.
core::PressureSums sums_to_now(const core::System& system) {
  core::PressureSums sums = system.sums;
  core::SteadyLoad shared;  // An island fell asleep at one time, so its discs are added together.
  double since = 0;
  for (Slot slot = 0; slot < system.bodies.size() && (system.laws.has_gravity() || system.pile.in_use); ++slot) {
    const core::SteadyLoad load = system.steady_load(slot);
    if (load.virial == 0 && load.on_walls == 0) continue;
    if (system.bodies[slot].time != since) sums.add_steady(since, system.now, std::exchange(shared, {}));
    since = system.bodies[slot].time;
    shared = {shared.virial + load.virial, shared.on_walls + load.on_walls};
  }
  sums.add_steady(since, system.now, shared);
  return sums;
}

/// The finaliser of SplitMix64, applied after each word.
std::uint64_t mixed(std::uint64_t hash, std::uint64_t word) {
  hash = (hash ^ word) + 0x9e3779b97f4a7c15;
  hash = (hash ^ (hash >> 30)) * 0xbf58476d1ce4e5b9;
  hash = (hash ^ (hash >> 27)) * 0x94d049bb133111eb;
  return hash ^ (hash >> 31);
}

}  // namespace

void World::restart_averages() {
  state_->engine.system.counts = {};
  state_->restart_sums();
  state_->restart_accounts();
}

Counts World::counts() const { return state_->engine.system.counts; }

double World::kinetic_energy() const {
  const core::System& system = state_->engine.system;
  core::CompensatedSum twice_of_spins;
  const bool spins = system.laws.has_cloth() || system.laws.has_friction();
  for (Slot slot = 0; spins && slot < system.bodies.size(); ++slot) {
    twice_of_spins.add(system.bodies[slot].mass * state_->spin_energy_in(slot));
  }
  return energy_of_centres(system) + twice_of_spins.value() / 2;
}

Vec2 World::momentum() const {
  const core::System& system = state_->engine.system;
  core::CompensatedSum x;
  core::CompensatedSum y;
  for (Slot slot = 0; slot < system.bodies.size(); ++slot) {
    const Vec2 own = system.velocity(slot) * system.bodies[slot].mass;
    x.add(own.x);
    y.add(own.y);
  }
  return {x.value(), y.value()};
}

double World::temperature() const {
  return temperature_of(energy_of_centres(state_->engine.system), drift_of(*this, state_->engine.system), size());
}

double World::energy_drift() const {
  const double energy = state_->total_energy();
  const double given = state_->energy_given;
  // Potential energy has no natural zero, so the total may start at or near it.
  const double scale = state_->engine.system.laws.has_gravity() || given == 0
                           ? std::max(std::abs(given), kinetic_energy())
                           : std::abs(given);
  return scale > 0 ? (energy - given) / scale : 0;
}

std::optional<Pressure> World::pressure() const {
  const core::System& system = state_->engine.system;
  const std::optional<Box>& box = system.obstacles.box();
  const double elapsed = system.now - system.sums.start;
  if (!box || elapsed <= 0) return std::nullopt;

  // At constant energy the action holds only what changes of velocity have made it differ from that of the present.
  double mean_energy = energy_of_centres(system) + system.sums.total_action() / (2 * elapsed);
  if (!system.laws.keeps_kinetic_energy()) {
    double action = system.sums.total_action();
    for (Slot slot = 0; slot < system.bodies.size(); ++slot) action += system.action(slot);
    mean_energy = action / (2 * elapsed);
  }
  const double ideal = static_cast<double>(size()) * temperature_of(mean_energy, drift_of(*this, system), size());

  // P A = N kT + sum(r·Δp) / 2t.
  const core::PressureSums sums = sums_to_now(system);
  const Estimate virial = sums.virial_rate(system.now);
  if (ideal <= 0 && sums.wall_force(system.now).value == 0) return std::nullopt;
  const Estimate work{ideal + virial.value / 2, virial.error / 2};
  const auto over = [](Estimate estimate, double divisor) {
    return divisor > 0 ? Estimate{estimate.value / divisor, estimate.error / divisor} : Estimate{};
  };
  const double wall_length = (box->x_boundary == Boundary::wall ? 2 * box->height : 0) +
                             (box->y_boundary == Boundary::wall ? 2 * box->width : 0);
  return Pressure{over(work, box->width * box->height), over(work, ideal),
                  over(sums.wall_force(system.now), wall_length)};
}

std::optional<double> World::area_fraction() const {
  const core::System& system = state_->engine.system;
  const std::optional<Box>& box = system.obstacles.box();
  if (!box) return std::nullopt;
  core::CompensatedSum squares;
  for (Slot slot = 0; slot < system.bodies.size(); ++slot) {
    if (!system.bodies[slot].removed()) squares.add(system.radius(slot) * system.radius(slot));
  }
  return std::numbers::pi * squares.value() / (box->width * box->height);
}

double World::deepest_overlap() const { return core::deepest_overlap(state_->engine, state_->ids().size()).depth; }

std::uint64_t World::state_hash() const {
  std::uint64_t hash = size();
  for (Slot slot = 0; slot < state_->ids().size(); ++slot) {
    if (state_->engine.system.bodies[slot].removed()) continue;
    const Disc disc = state_->disc_in(slot);
    hash = mixed(hash, state_->ids()[slot]);
    for (const double value : {disc.x, disc.y, disc.vx, disc.vy, disc.radius, disc.mass}) {
      hash = mixed(hash, std::bit_cast<std::uint64_t>(value));
    }
    if (state_->engine.system.laws.has_friction()) {
      hash = mixed(hash, std::bit_cast<std::uint64_t>(state_->spin_in(slot).z));
      hash = mixed(hash, std::bit_cast<std::uint64_t>(state_->angle_in(slot)));
    }
    if (!state_->engine.system.laws.has_cloth()) continue;
    const Spin spin = state_->spin_in(slot);
    for (const double value : {spin.x, spin.y, spin.z}) hash = mixed(hash, std::bit_cast<std::uint64_t>(value));
  }
  return hash;
}

}  // namespace carom
