#include "core/state/obstacles.hpp"

#include <algorithm>
#include <utility>

namespace carom::core {
namespace {

double wrap(double value, double period) {
  if (period == 0 || (value >= 0 && value < period)) return value;
  const double inside = value - period * std::floor(value / period);
  return inside >= 0 && inside < period ? inside : 0;  // Otherwise it rounded onto the edge.
}

}  // namespace

Region ObstaclePart::bounds(double from, double to) const {
  const Region centre_line = visit([&](const auto& any) { return any.bounds(from, to); });
  const Vec2 padding{thickness(), thickness()};
  return {origin + centre_line.from - padding, origin + centre_line.to + padding};
}

Vec2 ObstaclePart::offset_to(Vec2 point) const {
  return visit([&](const auto& any) { return any.offset_to(point - origin); });
}

Obstacles::Obstacles(std::optional<Box> box, std::vector<Segment> segments, std::vector<Peg> pegs,
                     std::vector<Pocket> pockets)
    : box_(box), segments_(std::move(segments)), pegs_(std::move(pegs)), pockets_(std::move(pockets)) {
  if (box) {
    const auto bound = [&](double Vec2::* axis, double side, Boundary boundary) {
      Region& region = boundary == Boundary::wall ? walls_ : unwrapped_;
      region.from.*axis = 0;
      region.to.*axis = side;
      if (boundary == Boundary::wall) {
        has_walls_ = true;
      } else {
        period_.*axis = side;
        inverse_period_.*axis = 1 / side;
        surely_shortest_ = std::min(surely_shortest_, 0.24 * side * side);
      }
    };
    bound(&Vec2::x, box->width, box->x_boundary);
    bound(&Vec2::y, box->height, box->y_boundary);
  }
  if (minimal_build) return;
  const auto enlist = [&](Party party, std::uint32_t index) {
    all_.push_back({party, index});
    return static_cast<ObstacleId>(all_.size() - 1);
  };
  // Sides come before ends, so that at a joint the flat contact wins the tie.
  for (std::uint32_t i = 0; i < segments_.size(); ++i) {
    const ObstacleId id = enlist(Party::segment, i);
    const Vec2 span = segments_[i].to - segments_[i].from;
    if (const double length = norm(span); length > 0)
      parts_.push_back({segments_[i].from, Line{span / length, length}, id});
  }
  for (ObstacleId id = 0; id < segments_.size(); ++id) {
    const auto [from, to] = segments_[id];
    for (const Vec2 end : {from, to}) parts_.push_back({end, Circle{}, id, norm(to - from) > 0});
  }
  for (std::uint32_t i = 0; i < pegs_.size(); ++i) {
    parts_.push_back({{pegs_[i].x, pegs_[i].y}, Circle{pegs_[i].radius}, enlist(Party::peg, i)});
  }
  for (std::uint32_t i = 0; i < pockets_.size(); ++i) {
    parts_.push_back({{pockets_[i].x, pockets_[i].y}, Circle{pockets_[i].radius}, enlist(Party::pocket, i)});
  }
  for (const ObstaclePart& part : parts_) extent_ = std::max(extent_, taxicab(part.origin));
}

bool Obstacles::meets(const ObstaclePart& part, const Region& region) const {
  const Region bounds = part.bounds();
  const Vec2 apart = shortest((bounds.from + bounds.to - region.from - region.to) / 2);
  const Vec2 reach = (bounds.to - bounds.from + region.to - region.from) / 2;
  return std::abs(apart.x) <= reach.x && std::abs(apart.y) <= reach.y;
}

Vec2 Obstacles::wrapped_from_outside(Vec2 point) const { return {wrap(point.x, period_.x), wrap(point.y, period_.y)}; }

}  // namespace carom::core
