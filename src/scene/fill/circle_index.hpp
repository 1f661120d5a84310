#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/base/vector_math.hpp"
#include "scene/fill/fill_region.hpp"

namespace carom {

[[nodiscard]] inline bool is_shorter(Vec2 offset, double distance) { return dot(offset, offset) < distance * distance; }

/// Finds the circles that overlap a given one. It keeps a hashed grid for each size class, so its cost depends
/// neither on how unequal the circles are nor on how far they are spread.
class CircleIndex {
 public:
  struct Circle {
    Vec2 centre;
    double radius = 0;
    std::uint32_t tag = 0;   ///< The caller's own label for the circle.
    std::uint32_t next = 0;  ///< The index of the next circle in the same bucket.
  };

  /// `spacing` is the smallest cell worth having: about the distance between neighbours.
  CircleIndex(Periods periods, double spacing) : periods_(periods), spacing_(spacing) {}

  [[nodiscard]] Periods periods() const { return periods_; }
  [[nodiscard]] double spacing() const { return spacing_; }
  [[nodiscard]] bool empty() const { return grids_.empty(); }

  void insert(Vec2 centre, double radius, std::uint32_t tag);

  /// Calls `stop(circle, offset)` for each image of each circle that overlaps the given one, whose centre must be
  /// wrapped, until it returns true; and tells whether it did. `offset` runs from the image to `centre`.
  template <class Stop>
  bool any_overlapping(Vec2 centre, double radius, const Stop& stop) const {
    for (const Grid& grid : grids_) {
      const double reach = radius + grid.largest_radius;
      const Images across = images(centre.x, reach, periods_.x);
      const Images up = images(centre.y, reach, periods_.y);
      for (int row = up.first; row <= up.last; ++row) {
        for (int column = across.first; column <= across.last; ++column) {
          const Vec2 image{shifted(centre.x, column, periods_.x), shifted(centre.y, row, periods_.y)};
          if (grid.any_overlapping(image, radius, stop)) return true;
        }
      }
    }
    return false;
  }

 private:
  static constexpr std::uint32_t none = UINT32_MAX;

  struct Grid {
    double cells_per_length = 0;
    double largest_radius = 0;
    std::vector<Circle> circles;
    std::vector<std::uint32_t> buckets;  // Each holds its first circle's index. Their number is a power of two.
    std::uint64_t row_stride = 0;

    [[nodiscard]] std::int64_t cell(double place) const {
      const double scaled = std::clamp(place * cells_per_length, -0x1p60, 0x1p60);
      const auto whole = static_cast<std::int64_t>(scaled);
      return scaled < static_cast<double>(whole) ? whole - 1 : whole;
    }

    [[nodiscard]] std::size_t bucket(std::int64_t column, std::int64_t row) const {
      return static_cast<std::size_t>(
          (static_cast<std::uint64_t>(column) + (static_cast<std::uint64_t>(row) * row_stride)) & (buckets.size() - 1));
    }

    void link(std::uint32_t index);
    void add(const Circle& circle);

    template <class Stop>
    bool any_overlapping(Vec2 centre, double radius, const Stop& stop) const {
      const auto overlaps = [&](const Circle& circle) {
        return is_shorter(centre - circle.centre, radius + circle.radius);
      };
      const double reach = radius + largest_radius;
      if (reach == 0) return false;
      const std::int64_t left = cell(centre.x - reach);
      const std::int64_t right = cell(centre.x + reach);
      const std::int64_t bottom = cell(centre.y - reach);
      const std::int64_t top = cell(centre.y + reach);
      if (static_cast<double>(right - left + 1) * static_cast<double>(top - bottom + 1) >
          static_cast<double>(circles.size())) {
        return std::ranges::any_of(
            circles, [&](const Circle& each) { return overlaps(each) && stop(each, centre - each.centre); });
      }
      for (std::int64_t row = bottom; row <= top; ++row) {
        for (std::int64_t column = left; column <= right; ++column) {
          for (std::uint32_t i = buckets[bucket(column, row)]; i != none; i = circles[i].next) {
            const Circle& circle = circles[i];
            // Two cells may share a bucket, and a circle must come up only once.
            const bool found = overlaps(circle) && cell(circle.centre.x) == column && cell(circle.centre.y) == row;
            if (found && stop(circle, centre - circle.centre)) return true;
          }
        }
      }
      return false;
    }
  };

  /// Holds the range of periods by which a place must be shifted to meet all that is in reach of it.
  struct Images {
    int first = 0;
    int last = 0;
  };
  static Images images(double place, double reach, Period period) {
    if (!period.repeats()) return {};
    return {place + reach > period.length ? -1 : 0, place < reach ? 1 : 0};
  }
  static double shifted(double place, int periods, Period period) {
    return periods == 0 ? place : place + (periods * period.length);
  }

  Periods periods_;
  double spacing_;
  std::vector<Grid> grids_;
};

}  // namespace carom
