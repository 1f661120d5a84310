#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "carom/scene.hpp"

namespace carom {

/// How space repeats along one axis.
struct Period {
  double length = std::numeric_limits<double>::infinity();

  [[nodiscard]] bool repeats() const { return length != std::numeric_limits<double>::infinity(); }

  /// Into [0, length).
  [[nodiscard]] double wrapped(double place) const {
    if (!repeats() || (place >= 0 && place < length)) return place;
    const double inside = place - (std::floor(place / length) * length);
    return inside >= 0 && inside < length ? inside : 0;
  }

  /// The difference of two wrapped places, to the nearest image.
  [[nodiscard]] double nearest(double difference) const {
    if (2 * difference > length) return difference - length;
    return 2 * difference < -length ? difference + length : difference;
  }
};

struct Periods {
  Period x;
  Period y;
};

/// A plot along one axis. Discs lie wholly inside it, unless it wraps.
struct Extent {
  double low = 0;
  double high = 0;
  bool wraps = false;  ///< It spans a periodic box.

  [[nodiscard]] double length() const { return high - low; }
  [[nodiscard]] bool contains(const Extent& other) const { return low <= other.low && other.high <= high; }

  /// Where the centre of a disc may be.
  [[nodiscard]] Range centres(double radius) const {
    if (wraps) return {low, high};
    return {low + radius, std::max(low + radius, high - radius)};
  }
  bool operator==(const Extent&) const = default;
};

/// The rectangle that a fill goes into.
struct Plot {
  Extent x;
  Extent y;

  [[nodiscard]] double area() const { return x.length() * y.length(); }
  [[nodiscard]] bool contains(const Plot& other) const { return x.contains(other.x) && y.contains(other.y); }
  bool operator==(const Plot&) const = default;
};

}  // namespace carom
