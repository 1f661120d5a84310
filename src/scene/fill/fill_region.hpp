#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "carom/scene.hpp"

namespace carom {

/// Says how space repeats along one axis.
struct Period {
  double length = std::numeric_limits<double>::infinity();

  [[nodiscard]] bool repeats() const { return length != std::numeric_limits<double>::infinity(); }

  /// Wraps a coordinate into [0, length).
  [[nodiscard]] double wrapped(double place) const {
    if (!repeats() || (place >= 0 && place < length)) return place;
    const double inside = place - (std::floor(place / length) * length);
    return inside >= 0 && inside < length ? inside : 0;
  }

  /// Reduces the difference of two wrapped coordinates to that of the nearest image.
  [[nodiscard]] double nearest(double difference) const {
    if (2 * difference > length) return difference - length;
    return 2 * difference < -length ? difference + length : difference;
  }
};

struct Periods {
  Period x;
  Period y;
};

/// An extent is a region's span along one axis. Discs lie wholly inside it, unless it wraps.
struct Extent {
  double low = 0;
  double high = 0;
  bool wraps = false;  ///< The extent spans a periodic box from side to side.

  [[nodiscard]] double length() const { return high - low; }
  [[nodiscard]] bool contains(const Extent& other) const { return low <= other.low && other.high <= high; }

  /// Returns the range in which the centre of a disc may be.
  [[nodiscard]] Range centres(double radius) const {
    if (wraps) return {low, high};
    return {low + radius, std::max(low + radius, high - radius)};
  }
  bool operator==(const Extent&) const = default;
};

/// The rectangle that a fill goes into.
struct FillRegion {
  Extent x;
  Extent y;

  [[nodiscard]] double area() const { return x.length() * y.length(); }
  [[nodiscard]] bool contains(const FillRegion& other) const { return x.contains(other.x) && y.contains(other.y); }
  bool operator==(const FillRegion&) const = default;
};

}  // namespace carom
