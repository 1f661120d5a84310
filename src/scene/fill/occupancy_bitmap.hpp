#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "scene/fill/fill_region.hpp"

namespace carom {

/// A bitmap of places in a region that are known to be taken. Most random tries among many discs fail, and this
/// turns them away without a search through memory.
class OccupancyBitmap {
 public:
  /// Chooses a resolution that suits about this many discs.
  OccupancyBitmap(const FillRegion& region, std::size_t discs);

  /// Marks the pixels that lie wholly inside the circle.
  void mark(Vec2 centre, double radius);

  [[nodiscard]] bool covers(Vec2 point) const {
    const double column = (point.x - corner_.x) * pixels_per_length_;
    const double row = (point.y - corner_.y) * pixels_per_length_;
    if (column < 0 || row < 0 || column >= columns_ || row >= rows_) return false;
    const auto x = static_cast<std::size_t>(column);
    const auto y = static_cast<std::size_t>(row);
    return ((tiles_[tile(x, y)] >> ((y % 8 * 8) + (x % 8))) & 1U) != 0;
  }

 private:
  [[nodiscard]] std::size_t tile(std::size_t x, std::size_t y) const { return (y / 8 * tiles_across_) + (x / 8); }

  Vec2 corner_;
  double pixels_per_length_;
  double columns_ = 0;
  double rows_ = 0;
  std::size_t tiles_across_ = 0;
  std::vector<std::uint64_t> tiles_;  // Each word is a tile of 8 by 8 pixels.
};

}  // namespace carom
