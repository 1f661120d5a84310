#include "measure/point_tree.hpp"

#include <bit>

namespace carom {

PointTree::PointTree(const World& world) : shifts_{{}} {
  points_.reserve(world.size());
  for (const Disc& disc : world.discs()) {
    points_.push_back({{disc.x, disc.y}, static_cast<std::uint32_t>(points_.size())});
  }
  bounds_.resize(2 * std::bit_ceil(points_.size() / leaf_size + 1));
  if (!points_.empty()) build(1, points_);

  const auto repeat = [&](Boundary boundary, Vec2 period) {
    if (boundary != Boundary::periodic) return;
    for (const Vec2 shift : std::vector(shifts_)) shifts_.insert(shifts_.end(), {shift + period, shift - period});
  };
  if (const std::optional<Box> box = world.box()) {
    repeat(box->x_boundary, {box->width, 0});
    repeat(box->y_boundary, {0, box->height});
  }
}

void PointTree::build(std::size_t node, std::span<Point> points) {
  Region bounds{points.front().at, points.front().at};
  for (const Point& point : points) {
    bounds = {{std::min(bounds.from.x, point.at.x), std::min(bounds.from.y, point.at.y)},
              {std::max(bounds.to.x, point.at.x), std::max(bounds.to.y, point.at.y)}};
  }
  bounds_[node] = bounds;
  if (points.size() <= leaf_size) return;

  const Vec2 sides = bounds.to - bounds.from;
  const auto axis = sides.x > sides.y ? &Vec2::x : &Vec2::y;
  const std::span<Point> lower = points.first(points.size() / 2);
  std::ranges::nth_element(points, lower.end(), {}, [axis](const Point& point) { return point.at.*axis; });
  build(2 * node, lower);
  build(2 * node + 1, points.subspan(lower.size()));
}

}  // namespace carom
