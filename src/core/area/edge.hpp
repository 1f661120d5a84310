#pragma once

#include <span>
#include <vector>

#include "core/area/outline.hpp"

namespace carom::core::area {

/// Shares of the box's side. Places closer than `rounding_share` are one place. A passage narrower than
/// `passage_share`, which is about the square root of that, is closed: beside its tangent, a circle is no better known.
inline constexpr double rounding_share = 0x1p-46;
inline constexpr double passage_share = 0x1p-22;

/// A piece of a line or a circle that runs from left to right, and only rises or only falls.
struct Edge {
  Vec2 from;
  Vec2 to;
  Vec2 centre;
  double radius = 0;  ///< L. Zero if it is straight.
  int entered = 0;    ///< The solids that a point enters as it rises through the edge: 1, -1, or 0 for a thin wall.

  [[nodiscard]] double y_at(double x) const;
  [[nodiscard]] double x_at(double y) const;
  /// The area between the edge and its chord from `a` to `b`, positive where the edge is the higher, L².
  [[nodiscard]] double bulge(Vec2 a, Vec2 b) const;
};

/// The edges of an outline's solids and thin walls.
[[nodiscard]] std::vector<Edge> edges_of(const Outline& outline);

/// Appends the x of each place where two edges cross or touch. It may append others within their common span.
void add_meetings(const Edge& a, const Edge& b, std::vector<double>& xs);

}  // namespace carom::core::area
