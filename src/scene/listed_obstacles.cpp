#include "scene/listed_obstacles.hpp"

#include <algorithm>
#include <array>

#include "core/world/world_state.hpp"

namespace carom {
namespace {

/// Calls `visit` with each list of shapes and its list of traits.
void for_each_list(auto& scene, const auto& visit) {
  visit(scene.segments, scene.segment_traits);
  visit(scene.pegs, scene.peg_traits);
  visit(scene.arcs, scene.arc_traits);
  visit(scene.polygons, scene.polygon_traits);
}

}  // namespace

std::vector<ListedObstacle> listed_obstacles(const Scene& scene) {
  std::vector<ListedObstacle> all;
  for_each_list(scene, [&](const auto& shapes, const std::vector<ObstacleTraits>& traits) {
    for (std::uint32_t i = 0; i < shapes.size(); ++i)
      all.push_back({shapes[i], i < traits.size() ? traits[i] : ObstacleTraits{}, i});
  });
  return all;
}

std::vector<ListedObstacle> present_obstacles(const World& world) {
  Scene scene;
  state_of(world).copy_obstacles(scene);
  std::vector<ListedObstacle> all = listed_obstacles(scene);
  const std::vector<Obstacle> numbered = world.obstacles();
  for (std::size_t i = 0; i < all.size(); ++i) all[i].index = numbered[i].index;
  return all;
}

void clear_obstacles(Scene& scene) {
  for_each_list(scene, [](auto& shapes, std::vector<ObstacleTraits>& traits) {
    shapes.clear();
    traits.clear();
  });
}

void list_obstacle(Scene& scene, const ObstacleShape& shape, const ObstacleTraits& traits) {
  for_each_list(scene, [&]<class Shape>(std::vector<Shape>& shapes, std::vector<ObstacleTraits>& listed_traits) {
    if (!std::holds_alternative<Shape>(shape)) return;
    if (traits != ObstacleTraits{}) {
      listed_traits.resize(shapes.size());
      listed_traits.push_back(traits);
    }
    shapes.push_back(*std::get_if<Shape>(&shape));
  });
}

Party party_of(const ObstacleShape& shape) {
  return std::array{Party::segment, Party::peg, Party::arc, Party::polygon}[shape.index()];
}

Region bounds_of(const ObstacleShape& shape) {
  Region bounds{{core::never, core::never}, {-core::never, -core::never}};
  const auto include = [&](Vec2 point, double radius) {
    bounds = {{std::min(bounds.from.x, point.x - radius), std::min(bounds.from.y, point.y - radius)},
              {std::max(bounds.to.x, point.x + radius), std::max(bounds.to.y, point.y + radius)}};
  };
  if (const auto* peg = std::get_if<Peg>(&shape)) include({peg->x, peg->y}, peg->radius);
  if (const auto* arc = std::get_if<Arc>(&shape)) include({arc->x, arc->y}, arc->radius);
  if (const auto* segment = std::get_if<Segment>(&shape)) {
    for (const Vec2 end : {segment->from, segment->to}) include(end, 0);
  }
  if (const auto* polygon = std::get_if<Polygon>(&shape)) {
    for (const Vec2 point : polygon->points) include(point, polygon->radius);
  }
  return bounds;
}

}  // namespace carom
