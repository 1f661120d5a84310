#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "carom/world.hpp"
#include "core/base/vector_math.hpp"

namespace carom {

/// A k-d tree of a world's centres. Unlike a grid, it costs the same for a gas, a heap in a corner and the open plane.
class PointTree {
 public:
  struct Point {
    Vec2 at;
    std::uint32_t index = 0;  ///< The disc's index in `World::discs()`.
  };

  explicit PointTree(const World& world);

  /// Returns the points in the tree's order, in which neighbours lie close together.
  [[nodiscard]] std::span<const Point> points() const { return points_; }

  /// Calls `visit(index, offset, squared_distance)` for each other point, and each image across a periodic edge, that
  /// is no further from `centre` than `squared_reach` allows. `visit` may lower that.
  template <class Visit>
  void for_each_near(const Point& centre, const double& squared_reach, const Visit& visit) const {
    for (const Vec2 shift : shifts_) {
      const std::uint32_t self = shift == Vec2{} ? centre.index : UINT32_MAX;
      search(1, points_, {centre.at + shift, self}, squared_reach, visit);
    }
  }

 private:
  static constexpr std::size_t leaf_size = 16;

  /// Node n has the children 2n and 2n + 1, which take half of its points each.
  void build(std::size_t node, std::span<Point> points);

  [[nodiscard]] double squared_gap(std::size_t node, Vec2 point) const {
    const auto& [from, to] = bounds_[node];
    const Vec2 gap = Vec2{std::clamp(point.x, from.x, to.x), std::clamp(point.y, from.y, to.y)} - point;
    return dot(gap, gap);
  }

  template <class Visit>
  void search(std::size_t node, std::span<const Point> points, const Point& centre, const double& squared_reach,
              const Visit& visit) const {
    if (squared_reach == 0 || squared_gap(node, centre.at) > squared_reach) return;
    if (points.size() <= leaf_size) {
      for (const Point& point : points) {
        const Vec2 offset = point.at - centre.at;
        const double squared = dot(offset, offset);
        if (squared <= squared_reach && point.index != centre.index) visit(point.index, offset, squared);
      }
      return;
    }
    const std::size_t half = points.size() / 2;
    const bool upper_first = squared_gap(2 * node + 1, centre.at) < squared_gap(2 * node, centre.at);
    for (const bool upper : {upper_first, !upper_first}) {
      search(2 * node + (upper ? 1 : 0), upper ? points.subspan(half) : points.first(half), centre, squared_reach,
             visit);
    }
  }

  std::vector<Point> points_;
  std::vector<Region> bounds_;  ///< Holds the bounding rectangle of each node.
  std::vector<Vec2> shifts_;    ///< Holds the shifts to the periodic images, starting with no shift.
};

}  // namespace carom
