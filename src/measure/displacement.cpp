#include "carom/measures.hpp"
#include "core/base/compensated_sum.hpp"
#include "core/world/world_state.hpp"
#include "measure/over_a_run.hpp"

namespace carom {

std::vector<Vec2> unwrapped_positions(const World& world) {
  const core::System& system = state_of(world).engine.system;
  std::vector<Vec2> positions;
  positions.reserve(world.size());
  for (core::Slot slot = 0; slot < system.bodies.size(); ++slot) {
    if (!system.bodies[slot].removed()) positions.push_back(system.unwrapped_position(slot));
  }
  return positions;
}

double averages_start(const World& world) { return state_of(world).engine.system.sums.start; }

double mean_squared_distance(std::span<const Vec2> from, std::span<const Vec2> to) {
  core::CompensatedSum sum;
  for (std::size_t i = 0; i < from.size(); ++i) sum.add(dot(to[i] - from[i], to[i] - from[i]));
  return from.empty() ? 0 : sum.value() / static_cast<double>(from.size());
}

double mean_squared_displacement(const World& earlier, const World& later) {
  std::vector<Vec2> from;
  std::vector<Vec2> to;
  for (const DiscId id : earlier.ids()) {
    const std::optional<core::Slot> slot = state_of(later).slot_of(id);
    if (!slot) continue;
    from.push_back(state_of(earlier).engine.system.unwrapped_position(*state_of(earlier).slot_of(id)));
    to.push_back(state_of(later).engine.system.unwrapped_position(*slot));
  }
  return mean_squared_distance(from, to);
}

}  // namespace carom
