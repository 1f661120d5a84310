#include "core/world/free_space.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "core/world/world_state.hpp"

namespace carom {

core::area::FreeSpace free_space(const World& world) {
  core::area::Outline outline{.box = *world.box()};
  const auto add = [&](Vec2 from, Vec2 to, double thickness) {
    const auto obstacle = static_cast<std::uint32_t>(outline.strokes.size());
    outline.strokes.push_back({.from = from, .to = to, .thickness = thickness, .obstacle = obstacle});
  };
  for (const Segment& segment : world.segments()) add(segment.from, segment.to, 0);
  for (const Peg& peg : world.pegs()) add({peg.x, peg.y}, {peg.x, peg.y}, peg.radius);
  if (outline.strokes.empty() || world.size() == 0) return core::area::whole(outline.box);

  std::vector<Vec2> centres;
  outline.least_diameter = core::never;
  for (const Disc& disc : world.discs()) {
    centres.push_back({disc.x, disc.y});
    outline.least_diameter = std::min(outline.least_diameter, 2 * disc.radius);
  }
  auto& plan = state_of(world).floor_plan;
  if (!plan || plan->outline() != outline) plan = std::make_shared<core::area::FloorPlan>(std::move(outline));
  return plan->space_around(centres);
}

}  // namespace carom
