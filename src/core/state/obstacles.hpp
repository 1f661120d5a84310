#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include "carom/records.hpp"
#include "carom/scene.hpp"
#include "core/base/lanes.hpp"
#include "core/shape/shape.hpp"
#include "core/state/body.hpp"

namespace carom::core {

/// An obstacle's place in `Obstacles::all`. It stays the same for as long as the obstacle exists.
using ObstacleId = std::uint32_t;

/// A segment, peg or pocket, as the user sees it.
struct Obstacle {
  Party party = Party::peg;
  std::uint32_t index = 0;  ///< Its place in the scene's list of that party.
};

/// One shape of an obstacle, in its place. A segment has three: its sides, and each of its ends.
struct ObstaclePart {
  Vec2 origin;
  AnyShape shape;
  ObstacleId obstacle = 0;
  bool is_corner = false;  ///< It is the end of another part of its obstacle.

  template <class Visit>
  [[nodiscard]] auto visit(Visit&& visitor) const {
    return std::visit(visitor, shape);
  }

  /// Null unless the part is straight.
  [[nodiscard]] const Line* line() const { return std::get_if<Line>(&shape); }

  [[nodiscard]] double length() const {
    return visit([](const auto& any) { return any.length(); });
  }

  [[nodiscard]] double thickness() const {
    return visit([](const auto& any) { return any.thickness(); });
  }

  /// The rectangle around the part, or around its stretch between two distances along it.
  [[nodiscard]] Region bounds() const { return bounds(0, length()); }
  [[nodiscard]] Region bounds(double from, double to) const;
  /// The vector to `point` from the nearest place on the part's centre line.
  [[nodiscard]] Vec2 offset_to(Vec2 point) const;
};

/// As partners, the four walls come first, and the parts of obstacles follow them.
inline constexpr Partner first_part = first_obstacle + 4;

/// The box and the obstacles.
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
  [[nodiscard]] const std::vector<Obstacle>& all() const { return all_; }
  [[nodiscard]] const Obstacle& owner(const ObstaclePart& part) const { return all_[part.obstacle]; }

  /// Whether discs bounce off a part, rather than drop into it.
  [[nodiscard]] bool is_solid(const ObstaclePart& part) const { return owner(part).party != Party::pocket; }

  /// How near the centre of a disc, moved by `-shift`, comes to a part's centre line, L. A segment has no thickness, so
  /// a point stops a little more than the rounding of its position short of it, and cannot come out on the wrong side.
  /// The ends reach further still, which seals the joints.
  [[nodiscard]] double reach(const Body& body, const ObstaclePart& part, Vec2 shift) const {
    const Party party = owner(part).party;
    if (party != Party::segment) return part.thickness() + (party == Party::peg ? body.radius : 0);
    const double scale = extent_ + taxicab(body.position) + taxicab(shift) + taxicab(body.velocity) * body.time;
    return greater(body.radius, scale * (part.line() == nullptr ? 0x1p-45 : 0x1p-46));
  }

  /// The sides of a periodic box, L. The period is zero along an axis that is not periodic.
  [[nodiscard]] Vec2 period() const { return period_; }
  [[nodiscard]] Vec2 inverse_period() const { return inverse_period_; }
  [[nodiscard]] bool has_walls() const { return has_walls_; }
  /// The inner faces of the walls, infinitely far where there is no wall.
  [[nodiscard]] const Region& walls() const { return walls_; }
  /// The size of the obstacles' coordinates, which sets their rounding.
  [[nodiscard]] double extent() const { return extent_; }

  /// Walls are numbered left, right, bottom, top.
  [[nodiscard]] static Vec2 wall_normal(unsigned wall) {
    const double inward = wall % 2 == 0 ? 1 : -1;
    return wall < 2 ? Vec2{inward, 0} : Vec2{0, inward};
  }
  /// The distance from a wall to a point, positive inside the box.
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
  std::vector<Obstacle> all_;
  std::vector<ObstaclePart> parts_;
  std::optional<Box> box_;
  std::vector<Segment> segments_;
  std::vector<Peg> pegs_;
  std::vector<Pocket> pockets_;
};

}  // namespace carom::core
