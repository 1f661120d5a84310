#pragma once

#include <optional>

#include "carom/geometry.hpp"

namespace carom {

/// Returns the box's length along each periodic axis, and zero along any other.
[[nodiscard]] inline Vec2 periods(const std::optional<Box>& box) {
  if (!box) return {};
  return {box->x_boundary == Boundary::periodic ? box->width : 0,
          box->y_boundary == Boundary::periodic ? box->height : 0};
}

/// Calls `draw(shift)` for a shape around `centre`, and for each copy that reaches into the box over a periodic edge.
template <class Draw>
void for_each_image(Vec2 period, Vec2 centre, double reach, const Draw& draw) {
  const auto first = [reach](double at, double length) { return length > 0 && at + reach > length ? -1 : 0; };
  const auto last = [reach](double at, double length) { return length > 0 && at < reach ? 1 : 0; };
  for (int row = first(centre.y, period.y); row <= last(centre.y, period.y); ++row) {
    for (int column = first(centre.x, period.x); column <= last(centre.x, period.x); ++column) {
      draw(Vec2{column * period.x, row * period.y});
    }
  }
}

}  // namespace carom
