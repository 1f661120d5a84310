#include <cmath>
#include <limits>
#include <utility>

#include "carom/world.hpp"
#include "core/state/overlap_tolerance.hpp"
#include "core/world/world_state.hpp"

namespace carom {

using core::Slot;

namespace {

Error invalid(std::string message) { return {ErrorKind::invalid_input, std::move(message)}; }
Error unknown(DiscId id) { return invalid(core::minimal_build ? "" : "there is no disc " + std::to_string(id)); }
bool within(double value, double least) { return value >= least && value <= max_magnitude; }

const char* fault_in(const Disc& disc) {
  for (const double value : {disc.x, disc.y, disc.vx, disc.vy}) {
    if (!within(value, -max_magnitude)) return " needs a position and a velocity between -1e50 and 1e50";
  }
  if (!within(disc.radius, 0)) return " needs a radius between 0 and 1e50";
  if (!within(disc.mass, 1 / max_magnitude)) return " needs a mass between 1e-50 and 1e50";
  return nullptr;
}

/// `slot` is the one that the disc has, or `nobody` for a new disc.
Result<void> check_edit(World::State& state, Slot slot, const Disc& disc) {
  if (core::minimal_build) return {};
  const auto subject = [&] {
    return slot == core::nobody ? std::string("the new disc") : "disc " + std::to_string(state.ids()[slot]);
  };
  const core::System& system = state.engine.system;
  if (const char* fault = fault_in(disc)) return invalid(subject() + fault);
  if (system.laws.has_cloth() && !within(disc.radius, 1 / max_magnitude))
    return invalid(subject() + " needs a radius above 0 to roll on cloth");
  if (slot != core::nobody) {
    // A disc that stays put and does not grow makes no new overlap.
    const Disc old = state.disc_in(slot);
    if (disc.x == old.x && disc.y == old.y && disc.radius <= old.radius) return {};
  }
  if (const char* fault = World::State::misfit(system.obstacles, disc)) return invalid(subject() + fault);
  if (system.laws.allow_overlap) return {};
  const Vec2 centre = system.obstacles.wrapped({disc.x, disc.y});
  const core::Overlap overlap = core::deepest_overlap_at(state.engine, centre, disc.radius, slot);
  if (overlap.depth > overlap_tolerance) return state.describe(overlap, "refused: " + subject());
  return {};
}

void lift(World::State& state, Slot slot) {
  state.energy_given -= state.energy_of(slot);
  state.engine.lift(slot);
  if (!core::minimal_build)
    state.engine.system.wrap(slot, state.engine.system.position(slot));  // The laps of this flight.
}

void put_down(World::State& state, Slot slot, const Disc& disc, const Spin& spin, double angle) {
  state.store(slot, disc, spin, angle);
  state.energy_given += state.energy_of(slot);
  state.engine.put_down(slot);
  state.restart_sums();
}

/// Frees the slots of removed discs. It waits until they are half of all, so each removal pays a constant share.
void close_gaps(World::State& state) {
  core::System& system = state.engine.system;
  if (system.removed <= state.size() + 16) return;
  Slot kept = 0;
  for (Slot slot = 0; slot < state.ids().size(); ++slot) {
    if (system.bodies[slot].removed()) continue;
    system.bodies[kept] = system.bodies[slot];
    for_each_column(
        [&](auto& column) {
          if (!column.empty()) column[kept] = column[slot];
        },
        system);
    system.ids[kept++] = system.ids[slot];
  }
  system.resize(kept);
  system.pile.members.clear();
  for (Slot slot = 0; slot < kept; ++slot) {
    const core::Role role = system.role(slot);
    if (role != core::Role::free && role != core::Role::asleep) system.pile.members.push_back(slot);
  }
  system.removed = 0;
  state.engine.start_afresh();
}

/// Keeps the unwrapped positions when the box takes new sides. Whole multiples of 2^-32 add up alike in any order.
void rescale_laps(core::System& system, Vec2 sides) {
  for (Slot slot = 0; slot < system.bodies.size(); ++slot) system.wrap(slot, system.position(slot));
  const Vec2 old = system.obstacles.period();
  const auto coarse = [](double laps) { return std::floor(laps * 0x1p32) * 0x1p-32; };
  for (Vec2& laps : system.laps) laps = {coarse(laps.x * old.x / sides.x), coarse(laps.y * old.y / sides.y)};
}

template <class Change>
Result<void> change_disc(World& world, DiscId id, Change&& change) {
  std::optional<Disc> disc = world.disc(id);
  if (!disc) return unknown(id);
  change(*disc);
  return world.replace(id, *disc);
}

}  // namespace

Result<DiscId> World::add(const Disc& disc) {
  State& state = *state_;
  if (size() >= max_discs) return invalid("a world holds at most 50 million discs");
  if (state.next_id == std::numeric_limits<DiscId>::max()) return invalid("this world has used up its 4 billion ids");
  if (const Result<void> valid = check_edit(state, core::nobody, disc); !valid) return valid.error();
  close_gaps(state);  // Pocketed balls leave empty slots, which would otherwise pile up.
  state.engine.system.resize(state.ids().size() + 1);
  state.engine.system.ids.back() = state.next_id;
  put_down(state, static_cast<Slot>(state.ids().size() - 1), disc, {}, 0);
  return state.next_id++;
}

Result<void> World::remove(DiscId id) {
  const std::optional<Slot> slot = state_->slot_of(id);
  if (!slot) return unknown(id);
  lift(*state_, *slot);
  state_->engine.system.vacate(*slot);
  close_gaps(*state_);
  state_->restart_sums();
  return {};
}

Result<void> World::State::edit(DiscId id, const Disc& disc, const std::optional<Spin>& spin) {
  const std::optional<Slot> slot = slot_of(id);
  if (!slot) return unknown(id);
  if (Result<void> valid = check_edit(*this, *slot, disc); !valid) return valid;
  const Spin turning = spin ? *spin : spin_in(*slot);
  for (const double rate : {turning.x, turning.y, turning.z}) {
    if (core::minimal_build || within(rate * disc.radius, -max_magnitude)) continue;
    return invalid("disc " + std::to_string(id) + " needs a spin that, times its radius, is between -1e50 and 1e50");
  }
  const double angle = angle_in(*slot);
  lift(*this, *slot);
  put_down(*this, *slot, disc, turning, angle);
  return {};
}

Result<void> World::State::check_ball(DiscId id) const {
  if (!engine.system.laws.has_cloth())
    return invalid(R"(only balls on cloth spin; give the scene a "table" or "cloth")");
  if (!slot_of(id)) return unknown(id);
  return {};
}

Result<void> World::replace(DiscId id, const Disc& disc) { return state_->edit(id, disc, std::nullopt); }

Result<void> World::set_spin(DiscId id, const Spin& spin) {
  const core::Laws& laws = state_->engine.system.laws;
  if (!laws.has_cloth() && !laws.has_friction()) {
    return invalid(
        R"(only balls on cloth, or discs with friction, spin; give the scene a "table", "cloth" or "friction")");
  }
  if (laws.has_friction() && (spin.x != 0 || spin.y != 0)) return invalid("off cloth a disc spins about z alone");
  return state_->edit(id, disc(id).value_or(Disc{}), spin);
}

Result<void> World::move(DiscId id, Vec2 position) {
  return change_disc(*this, id, [&](Disc& disc) {
    disc.x = position.x;
    disc.y = position.y;
  });
}

Result<void> World::resize(DiscId id, double radius) {
  return change_disc(*this, id, [&](Disc& disc) { disc.radius = radius; });
}

Result<void> World::redirect(DiscId id, Vec2 velocity) {
  return change_disc(*this, id, [&](Disc& disc) {
    disc.vx = velocity.x;
    disc.vy = velocity.y;
  });
}

Result<void> World::resize_box(double width, double height) {
  State& state = *state_;
  core::System& system = state.engine.system;
  std::optional<Box> box = system.obstacles.box();
  if (!box) return invalid("the open plane has no box to resize");
  if (!within(width, 1 / max_magnitude) || !within(height, 1 / max_magnitude)) {
    return invalid("the box needs sides between 1e-50 and 1e50");
  }
  box->width = width;
  box->height = height;

  const std::vector<Disc> present = discs();
  const std::vector<Spin> turning = spins();
  const std::vector<double> turned = angles();
  const double energy_before = state.total_energy();
  core::System before = system;
  rescale_laps(system, {width, height});
  system.obstacles =
      core::Obstacles(box, system.obstacles.segments(), system.obstacles.pegs(), system.obstacles.pockets());
  std::size_t next = 0;
  for (Slot slot = 0; slot < state.ids().size(); ++slot) {
    if (system.bodies[slot].removed()) continue;
    state.store(slot, present[next], turning[next], turned[next]);
    ++next;
  }
  system.laws = before.laws;
  state.engine.start_afresh();
  if (const Result<void> fit = state.check_fit(); !fit) {
    system = std::move(before);
    state.engine.start_afresh();
    return Error{fit.error().kind, "refused: in that box " + fit.error().message};
  }
  state.engine.part_embedded(0, static_cast<Slot>(state.ids().size()));
  state.energy_given += state.total_energy() - energy_before;
  state.restart_sums();
  return {};
}

}  // namespace carom
