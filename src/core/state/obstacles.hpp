#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include "carom/records.hpp"
#include "carom/scene.hpp"
#include "core/base/lanes.hpp"
#include "core/state/body.hpp"

namespace carom::core {

/// A smooth piece of an obstacle: the straight side of a segment, or a circle (a peg, a segment's end, a pocket).
struct ObstaclePart {
  Vec2 origin;
  Vec2 along;         ///< Unit vector; zero for a circle.
  double length = 0;  ///< Zero for a circle.
  double radius = 0;
  Party party = Party::peg;
  std::uint32_t index = 0;  ///< Of its segment, peg or pocket in the scene.

  [[nodiscard]] bool is_circle() const { return length == 0; }
  [[nodiscard]] Vec2 end() const { return origin + along * length; }
  [[nodiscard]] Region bounds() const;
  /// From the nearest point of its centre line to `point`.
  [[nodiscard]] Vec2 offset_to(Vec2 point) const;
};

/// Walls are the first four obstacles; parts follow.
inline constexpr Partner first_part = first_obstacle + 4;

/// All that stands still: the box and the obstacles.
class Obstacles {
 public:
  Obstacles() = default;
  Obstacles(std::optional<Box> box, std::vector<Segment> segments, std::vector<Peg> pegs,
            std::vector<Pocket> pockets = {});

  [[nodiscard]] const std::optional<Box>& box() const { return box_; }
  [[nodiscard]] const std::vector<Segment>& segments() const { return segments_; }
  [[nodiscard]] const std::vector<Peg>& pegs() const { return pegs_; }
  [[nodiscard]] const std::vector<Pocket>& pockets() const { return pockets_; }
  [[nodiscard]] const std::vector<ObstaclePart>& parts() const { return parts_; }
  [[nodiscard]] const ObstaclePart& part(Partner partner) const { return parts_[partner - first_part]; }

  /// Zero along an axis that is not periodic.
  [[nodiscard]] Vec2 period() const { return period_; }
  [[nodiscard]] Vec2 inverse_period() const { return inverse_period_; }
  [[nodiscard]] bool has_walls() const { return has_walls_; }
  /// Infinitely far where there is no wall.
  [[nodiscard]] const Region& walls() const { return walls_; }
  /// The size of the obstacles' coordinates, which sets their rounding.
  [[nodiscard]] double extent() const { return extent_; }

  /// Walls are numbered left, right, bottom, top.
  [[nodiscard]] static Vec2 wall_normal(unsigned wall) {
    const double inward = wall % 2 == 0 ? 1 : -1;
    return wall < 2 ? Vec2{inward, 0} : Vec2{0, inward};
  }
  /// From a wall to a point inside the box.
  [[nodiscard]] double wall_distance(unsigned wall, Vec2 point) const {
    const Vec2 inside = wall % 2 == 0 ? point - walls_.from : walls_.to - point;
    return wall < 2 ? inside.x : inside.y;
  }

  [[nodiscard]] bool is_wrapped(Vec2 point) const {
    return point.x >= unwrapped_.from.x && point.x < unwrapped_.to.x && point.y >= unwrapped_.from.y &&
           point.y < unwrapped_.to.y;
  }
  [[nodiscard]] Vec2 wrapped(Vec2 point) const { return is_wrapped(point) ? point : wrapped_from_outside(point); }

  /// The whole periods that are nearest to `offset`.
  [[nodiscard]] Vec2 nearest_shift(Vec2 offset) const {
    return {rounded(offset.x * inverse_period_.x) * period_.x, rounded(offset.y * inverse_period_.y) * period_.y};
  }
  /// No offset whose squared length is under this has a shorter image.
  [[nodiscard]] double surely_shortest() const { return surely_shortest_; }
  [[nodiscard]] Vec2 shortest(Vec2 offset) const { return offset - nearest_shift(offset); }

  /// Visits each shift by whole periods that may bring `point - shift` within `reach` of `region`.
  template <class Visit>
  void for_each_shift(Vec2 point, const Region& region, double reach, Visit&& visit) const {
    const Vec2 low = point - region.to - Vec2{reach, reach};
    const Vec2 high = point - region.from + Vec2{reach, reach};
    const auto laps = [](double value) { return static_cast<std::int64_t>(lesser(greater(value, -0x1p52), 0x1p52)); };
    const std::int64_t last_x = laps(std::floor(high.x * inverse_period_.x));
    const std::int64_t last_y = laps(std::floor(high.y * inverse_period_.y));
    for (std::int64_t y = laps(std::ceil(low.y * inverse_period_.y)); y <= last_y; ++y) {
      for (std::int64_t x = laps(std::ceil(low.x * inverse_period_.x)); x <= last_x; ++x) {
        visit(Vec2{static_cast<double>(x) * period_.x, static_cast<double>(y) * period_.y});
      }
    }
  }

  /// Whether the rectangle around some image of a part meets `region`.
  [[nodiscard]] bool meets(const ObstaclePart& part, const Region& region) const;

 private:
  static constexpr Region everywhere{{-never, -never}, {never, never}};

  [[nodiscard]] Vec2 wrapped_from_outside(Vec2 point) const;

  Vec2 period_;
  Vec2 inverse_period_;
  double surely_shortest_ = never;
  Region unwrapped_ = everywhere;
  Region walls_ = everywhere;
  bool has_walls_ = false;
  double extent_ = 0;
  std::vector<ObstaclePart> parts_;
  std::optional<Box> box_;
  std::vector<Segment> segments_;
  std::vector<Peg> pegs_;
  std::vector<Pocket> pockets_;
};

}  // namespace carom::core
