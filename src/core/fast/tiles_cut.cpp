#include "core/fast/tiles_cut.hpp"

namespace carom::core {

SeamLog Tiling::seam_log_for(std::size_t tile, double start) const {
  const int column = static_cast<int>(tile) % x.count;
  const int row = static_cast<int>(tile) / x.count;
  // The seam_log keeps a little more than `legs_along` will pick, so their rounding need not agree.
  return {{{x.lower(column), y.lower(row)}, {x.upper(column), y.upper(row)}},
          {x.centre(column), y.centre(row)},
          band * 1.01 + 1e-9 * (x.width() + y.width()),
          start};
}

std::vector<Seam> Tiling::seams() const {
  std::vector<Seam> all;
  for (int row = 0; row < y.count; ++row) {
    for (int column = 0; column < x.count; ++column) {
      const std::size_t tile = index(column, row);
      if (const double right = x.upper(column); right != never) {
        all.push_back({tile,
                       index((column + 1) % x.count, row),
                       {{right, y.lower(row)}, {right, y.upper(row)}},
                       {right, y.centre(row)}});
      }
      if (const double top = y.upper(row); top != never) {
        all.push_back({tile,
                       index(column, (row + 1) % y.count),
                       {{x.lower(column), top}, {x.upper(column), top}},
                       {x.centre(column), top}});
      }
    }
  }
  return all;
}

std::vector<Leg> Tiling::legs_along(const Seam& seam, const std::vector<Leg>& legs, double start,
                                    const Obstacles& obstacles) const {
  std::vector<Leg> near;
  for (const Leg& leg : legs) {
    const double half_time = (leg.until - std::max(leg.from, start)) / 2;
    Vec2 middle = leg.position + leg.velocity * (leg.until - half_time - leg.from);
    middle = middle - obstacles.nearest_shift(middle - seam.centre);
    const Vec2 reach{std::abs(leg.velocity.x) * half_time + band, std::abs(leg.velocity.y) * half_time + band};
    if (middle.x + reach.x >= seam.line.from.x && middle.x - reach.x <= seam.line.to.x &&
        middle.y + reach.y >= seam.line.from.y && middle.y - reach.y <= seam.line.to.y) {
      near.push_back(leg);
    }
  }
  // A disc's legs are already in order of time.
  std::ranges::stable_sort(near, {}, &Leg::slot);
  return near;
}

}  // namespace carom::core
