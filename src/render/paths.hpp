#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "carom/world.hpp"
#include "render/disc_colors.hpp"
#include "render/pen.hpp"

namespace carom {

/// Keeps the whole way that each ball on cloth has come. It does not work in a periodic box.
class Paths {
 public:
  /// Returns the time between calls to `extend` that keeps a curve within a hundredth of a radius.
  [[nodiscard]] static double spacing(const World& world, const Cloth& cloth);

  /// `collisions` are those since the last call. No ball may have been added since the first.
  void extend(const World& world, std::span<const Collision> collisions);
  /// Returns the smallest region that holds `view` and every path, with a margin.
  [[nodiscard]] Region within(Region view) const;
  void draw(const DiscColors& colors, const Pen& pen, std::vector<DrawLine>& layer) const;

 private:
  struct Path {
    DiscId id;
    double radius;
    std::vector<Vec2> points;
  };

  Path& path_of(DiscId id);
  void add(Path& path, Vec2 point);

  std::vector<Path> paths_;  ///< There is a path for each ball, in id order.
  std::size_t points_ = 0;
};

}  // namespace carom
