#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "carom/scene.hpp"
#include "scene/fill/circle_index.hpp"

namespace carom {

/// A capsule is the points within `radius` of the line from `centre - half` to `centre + half`: a disc, or a piece of
/// an obstacle's outline.
struct Capsule {
  Vec2 centre;
  Vec2 half;
  double radius = 0;

  /// Returns the vector from the nearest point of the line to `point`.
  [[nodiscard]] Vec2 offset_to(Vec2 point) const {
    const Vec2 offset = point - centre;
    const double square = dot(half, half);
    if (square == 0) return offset;
    return offset - half * std::clamp(dot(offset, half) / square, -1.0, 1.0);
  }
};

/// Holds all that a fill must avoid: listed discs, obstacles, pockets, and the fills placed before it.
class TakenSpace {
 public:
  /// `spacing` is about the distance between the discs to come. The scene must outlive this.
  TakenSpace(const Scene& scene, Periods periods, double spacing);

  [[nodiscard]] Periods periods() const { return index_.periods(); }
  [[nodiscard]] double spacing() const { return index_.spacing(); }
  [[nodiscard]] bool empty() const { return index_.empty(); }

  void add(const Disc& disc) { index_.insert({disc.x, disc.y}, disc.radius, round); }

  [[nodiscard]] bool blocks(Vec2 centre, double radius) const {
    return any_overlapping(centre, radius, [](const Capsule& /*obstacle*/) { return true; }) || encloses(centre);
  }

  /// Tells whether a point lies inside a polygon.
  [[nodiscard]] bool encloses(Vec2 point) const;

  /// Calls `stop(capsule)` for each image that overlaps the circle, until it returns true.
  template <class Stop>
  bool any_overlapping(Vec2 centre, double radius, const Stop& stop) const {
    return index_.any_overlapping(centre, radius, [&](const CircleIndex::Circle& bound, Vec2 offset) {
      const Vec2 image = centre - offset;
      if (bound.tag == round) return stop(Capsule{.centre = image, .radius = bound.radius});
      Capsule piece = pieces_[bound.tag];
      piece.centre = image;
      return is_shorter(piece.offset_to(centre), radius + piece.radius) && stop(piece);
    });
  }

  /// Estimates the share of the region that is not covered.
  [[nodiscard]] double free_share(const FillRegion& region) const;

 private:
  static constexpr std::uint32_t round = UINT32_MAX;  // Any other tag is an index in `pieces_`.

  void add(const Segment& segment, double thickness, double most_pieces);
  void add(const Arc& arc, double most_pieces);
  void add(const Polygon& polygon, double most_pieces);

  CircleIndex index_;
  std::vector<Capsule> pieces_;  // For each straight line, the shape of its pieces.
  const std::vector<Polygon>* polygons_;
  CircleIndex around_polygons_;  // Each polygon has a circle about its first corner.
};

}  // namespace carom
