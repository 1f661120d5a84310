#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include "core/state/seam_log.hpp"

namespace carom::core {

/// Equal strips along one axis. The outermost ones reach to infinity unless the axis is periodic.
struct Strips {
  double from = 0;
  double to = 1;
  int count = 1;
  bool periodic = false;

  [[nodiscard]] double width() const { return (to - from) / count; }
  [[nodiscard]] double line(int index) const { return index == count ? to : from + width() * index; }
  [[nodiscard]] double centre(int strip) const { return from + width() * (strip + 0.5); }
  [[nodiscard]] bool closed() const { return periodic && count > 1; }
  [[nodiscard]] double lower(int strip) const { return strip == 0 && !closed() ? -never : line(strip); }
  [[nodiscard]] double upper(int strip) const { return strip == count - 1 && !closed() ? never : line(strip + 1); }

  /// Visits, once each, the strips within `halo` of a coordinate.
  template <class Visit>
  void for_each_near(double coordinate, double halo, Visit&& visit) const {
    const double per_length = count / (to - from);
    const auto strip_at = [&](double at) {
      const double place = (at - from) * per_length;
      const double kept =
          periodic ? std::clamp<double>(place, -count, 2 * count - 1) : std::clamp<double>(place, 0, count - 1);
      return static_cast<int>(kept + count) - count;
    };
    const int first = strip_at(coordinate - halo);
    const int last = std::min(strip_at(coordinate + halo), first + count - 1);
    for (int strip = first; strip <= last; ++strip)
      visit(strip < 0 ? strip + count : (strip >= count ? strip - count : strip));
  }
};

/// The line between two tiles.
struct Seam {
  std::size_t first = 0;
  std::size_t second = 0;
  Region line;
  Vec2 centre;  ///< Picks the periodic image.
};

/// A division of the whole space into tiles, numbered row by row.
struct Tiling {
  Strips x;
  Strips y;
  double band = 0;  ///< L. No two discs touch from further apart.

  [[nodiscard]] std::size_t size() const {
    return static_cast<std::size_t>(x.count) * static_cast<std::size_t>(y.count);
  }
  [[nodiscard]] std::size_t index(int column, int row) const {
    return static_cast<std::size_t>(row) * static_cast<std::size_t>(x.count) + static_cast<std::size_t>(column);
  }
  [[nodiscard]] SeamLog seam_log_for(std::size_t tile, double start) const;
  [[nodiscard]] std::vector<Seam> seams() const;

  /// The legs whose bounding box since `start` comes within the band of a seam. A function of each leg alone.
  [[nodiscard]] std::vector<Leg> legs_along(const Seam& seam, const std::vector<Leg>& legs, double start,
                                            const Obstacles& obstacles) const;
};

}  // namespace carom::core
