#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <optional>

#include "carom/scene.hpp"
#include "core/base/vector_math.hpp"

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

/// The rectangle that a fill goes into, or the circle within that square.
struct FillRegion {
  Extent x;
  Extent y;
  std::optional<RoundRegion> round;

  [[nodiscard]] double area() const { return x.length() * y.length() * (round ? std::numbers::pi / 4 : 1); }

  /// Tells whether a circle that lies in the rectangle lies in the region.
  [[nodiscard]] bool holds(Vec2 centre, double radius) const {
    return !round || norm(centre - Vec2{round->x, round->y}) + radius <= round->radius;
  }

  /// Returns the place nearest to `centre` at which such a circle does.
  [[nodiscard]] Vec2 held(Vec2 centre, double radius) const {
    if (holds(centre, radius)) return centre;
    const Vec2 middle{round->x, round->y};
    const double room = (round->radius - radius) * (1 - 1e-9);
    return room > 0 ? middle + (centre - middle) * (room / norm(centre - middle)) : middle;
  }

  [[nodiscard]] bool contains(const FillRegion& other) const {
    if (!x.contains(other.x) || !y.contains(other.y)) return false;
    if (other.round) return holds({other.round->x, other.round->y}, other.round->radius);
    return holds({other.x.low, other.y.low}, 0) && holds({other.x.high, other.y.low}, 0) &&
           holds({other.x.low, other.y.high}, 0) && holds({other.x.high, other.y.high}, 0);
  }
  bool operator==(const FillRegion&) const = default;
};

}  // namespace carom
