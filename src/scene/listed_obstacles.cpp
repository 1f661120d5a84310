#include "scene/listed_obstacles.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/base/vector_math.hpp"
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

/// Gives the path that goes on from the course's present point. A path that repeats is turned to start there.
std::vector<Waypoint> rest_of_path(const ObstacleTraits& traits, const core::Course& course, double now) {
  const double period = traits.path.back().time;
  const double elapsed = (course.stalled ? course.time : now) - course.clock;
  const double phase = traits.repeat ? std::fmod(elapsed, period) : elapsed;
  const Vec2 offset = course.offset_at(now);
  std::vector<Waypoint> rest{{}};
  for (int lap = 0; lap <= (traits.repeat ? 1 : 0); ++lap) {
    for (const auto& [time, dx, dy] : traits.path) {
      const double ahead = time - phase + lap * period;
      // A waypoint that only rounding sets apart from its neighbour would make a leg of any speed.
      const bool is_distinct =
          ahead > rest.back().time + 1e-9 * period && (!traits.repeat || ahead < period * (1 - 1e-9));
      if (is_distinct) rest.push_back({ahead, dx - offset.x, dy - offset.y});
    }
  }
  if (traits.repeat) rest.push_back({period, 0, 0});
  if (rest.size() == 1) rest.clear();
  return rest;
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
  std::vector<ListedObstacle> all;
  for (Obstacle& each : world.obstacles()) {
    all.push_back({std::move(each.shape), {.name = each.name, .kind = each.kind, .color = each.color}, each.index});
  }
  const core::Obstacles& obstacles = state_of(world).engine.system.obstacles;
  for (const core::ObstacleId id : obstacles.movers()) {
    const core::ObstacleState& mover = obstacles.all()[id];
    const auto key = [](const ListedObstacle& each) { return std::pair(party_of(each.shape), each.index); };
    ObstacleTraits& traits = std::ranges::lower_bound(all, std::pair(mover.party, mover.index), {}, key)->traits;
    if (mover.course.until == core::never) {
      traits.velocity = mover.course.velocity;
    } else {
      traits.path = rest_of_path(mover.source->traits, mover.course, world.time());
      traits.repeat = mover.source->traits.repeat;
    }
  }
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
