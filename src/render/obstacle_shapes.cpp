#include "render/obstacle_shapes.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "core/base/direction.hpp"
#include "core/base/sort_by.hpp"
#include "core/base/vector_math.hpp"

namespace carom {
namespace {

/// Neighbouring strokes reach this many pixels past their joint, so that no seam shows between their soft edges.
constexpr double joint_overlap = 0.5;
/// A chord may stray this many pixels from its arc.
constexpr double chord_error = 0.05;

struct ArcPainter {
  const Pen& pen;
  std::vector<DrawLine>& layer;
  Vec2 centre;
  double radius;
  Color color;

  [[nodiscard]] Vec2 point_at(double degrees) const { return centre + core::direction_at(degrees) * radius; }

  /// Halves the stretch between two angles until it is straight or out of sight, so any zoom costs about the same.
  void draw(double from, double to) const {  // NOLINT(misc-no-recursion): an angle can be halved 40 times at most.
    const double scale = pen.camera().scale;
    const double middle = (from + to) / 2;
    const Vec2 start = point_at(from);
    const Vec2 end = point_at(to);
    const Vec2 apex = point_at(middle);
    if (!pen.sees(apex, norm(start - apex) * scale + 2 * pen.fine_width())) return;
    if (norm((start + end) / 2 - apex) * scale > chord_error && to - from > 1e-9) {
      draw(from, middle);
      draw(middle, to);
    } else if (start != end) {
      const Vec2 overlap = (end - start) * (joint_overlap / scale / norm(end - start));
      pen.line(layer, start - overlap, end + overlap, 2 * pen.fine_width(), color);
    }
  }
};

/// Lists in order where a polygon's sides cross the level `y`.
void find_crossings(std::span<const Vec2> points, double y, std::vector<double>& crossings) {
  crossings.clear();
  Vec2 from = points.back();
  for (const Vec2 to : points) {
    if ((from.y > y) != (to.y > y)) crossings.push_back(from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y)));
    from = to;
  }
  core::sort_numbers(crossings);
}

/// Covers a polygon with level strips, `step` pixels high. Their ragged ends lie within half a step of its sides.
void fill_with_strips(const Pen& pen, std::vector<DrawLine>& layer, std::span<const Vec2> points, Vec2 shift,
                      double step, Color color) {
  const Camera& camera = pen.camera();
  const auto [lowest, highest] = std::ranges::minmax(points, {}, &Vec2::y);
  const double bottom = std::max(lowest.y, camera.to_world({0, camera.height + 1.0}).y - shift.y);
  const double top = std::min(highest.y, camera.to_world({0, -1}).y - shift.y);
  if (!(bottom < top)) return;
  const int rows = static_cast<int>(std::min<double>((top - bottom) * camera.scale, camera.height + 2) / step) + 1;
  const double height = (top - bottom) / rows;

  // Rows that have the same crossings share their strips.
  std::vector<double> shared;
  std::vector<double> crossings;
  for (int first = 0, row = 0; row <= rows; ++row) {
    find_crossings(points, bottom + (row + 0.5) * height, crossings);
    if (row < rows && crossings == shared) continue;
    const double y = bottom + (first + row) * height / 2;
    for (std::size_t i = 0; i + 1 < shared.size(); i += 2) {
      pen.line(layer, Vec2{shared[i], y} + shift, Vec2{shared[i + 1], y} + shift,
               (row - first) * height * camera.scale + 2 * joint_overlap, color);
    }
    std::swap(shared, crossings);
    first = row;
  }
}

}  // namespace

void draw_arc(const Pen& pen, DrawList& list, const Arc& arc, Vec2 shift, Color color) {
  const ArcPainter painter{pen, list.over, Vec2{arc.x, arc.y} + shift, arc.radius, color};
  const double turns = (arc.to - arc.from) / 360;
  const double sweep = turns >= 1 ? 360 : 360 * (turns - std::floor(turns));
  painter.draw(arc.from, arc.from + sweep);
  for (const double end : {arc.from, arc.to}) pen.disc(list.discs, painter.point_at(end), pen.fine_width(), color);
}

void draw_polygon(const Pen& pen, DrawList& list, const Polygon& polygon, Vec2 shift, Color color) {
  // The outline is wide enough to hide the ends of the strips.
  const double padding = std::max(polygon.radius * pen.camera().scale, 1.25 * pen.fine_width());
  fill_with_strips(pen, list.under, polygon.points, shift, 2 * (padding - 1.5 * joint_overlap), color);
  Vec2 from = polygon.points.back();
  for (const Vec2 to : polygon.points) {
    pen.line(list.under, from + shift, to + shift, 2 * padding, color);
    pen.disc(list.discs, to + shift, padding, color);
    from = to;
  }
}

}  // namespace carom
