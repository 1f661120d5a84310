#include "scene/fill/occupancy_bitmap.hpp"

#include <algorithm>
#include <cmath>

namespace carom {
namespace {

constexpr double pixels_per_disc = 48;
constexpr double rounding_margin = 0.01;  // The margin is in pixels.

}  // namespace

OccupancyBitmap::OccupancyBitmap(const FillRegion& region, std::size_t discs)
    : corner_{region.x.low, region.y.low},
      pixels_per_length_(std::sqrt(pixels_per_disc * static_cast<double>(discs) / region.area())) {
  // The region is too thin to gain from a bitmap.
  if (std::min(region.x.length(), region.y.length()) * pixels_per_length_ < 8) return;
  columns_ = std::floor(region.x.length() * pixels_per_length_);
  rows_ = std::floor(region.y.length() * pixels_per_length_);
  tiles_across_ = (static_cast<std::size_t>(columns_) / 8) + 1;
  tiles_.resize(tiles_across_ * ((static_cast<std::size_t>(rows_) / 8) + 1));
}

void OccupancyBitmap::mark(Vec2 centre, double radius) {
  const double x = (centre.x - corner_.x) * pixels_per_length_;
  const double y = (centre.y - corner_.y) * pixels_per_length_;
  const double reach = (radius * pixels_per_length_) - rounding_margin;
  // These give the first whole pixel after `low`, and the end of the last before `high`.
  const auto first = [](double low, double size) { return static_cast<std::int64_t>(std::clamp(low + 1, 0.0, size)); };
  const auto end = [](double high, double size) { return static_cast<std::int64_t>(std::clamp(high, 0.0, size)); };
  for (std::int64_t row = first(y - reach, rows_); row < end(y + reach, rows_); ++row) {
    const double height = std::abs(static_cast<double>(row) + 0.5 - y) + 0.5;
    const double half_width = std::sqrt(std::max(0.0, (reach * reach) - (height * height)));
    const std::int64_t stop = end(x + half_width, columns_);
    for (std::int64_t column = first(x - half_width, columns_); column < stop;) {
      const std::int64_t run = std::min(stop - column, 8 - (column % 8));
      const std::uint64_t bits = (std::uint64_t{1} << run) - 1;
      tiles_[tile(column, row)] |= bits << ((row % 8 * 8) + (column % 8));
      column += run;
    }
  }
}

}  // namespace carom
