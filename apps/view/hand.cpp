#include "view/hand.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace carom::cli {
namespace {

/// A throw takes the pointer's mean velocity over this many seconds.
constexpr double swing_seconds = 0.1;

/// The nearest coordinate at which a disc lies inside the box.
double kept_inside(double at, double radius, double side, Boundary boundary) {
  const double margin = boundary == Boundary::wall ? std::min(radius, side / 2) : 0;
  return std::clamp(at, margin, side - margin);
}

}  // namespace

std::optional<DiscId> disc_at(const World& world, Vec2 point, double reach) {
  const std::vector<Disc> discs = world.discs();
  const auto gap = [&](const Disc& disc) { return std::hypot(disc.x - point.x, disc.y - point.y) - disc.radius; };
  const auto nearest = std::ranges::min_element(discs, {}, gap);
  if (nearest == discs.end() || gap(*nearest) > reach) return std::nullopt;
  return world.ids()[nearest - discs.begin()];
}

Hand::Hand(const World& world, DiscId id, Vec2 point, double seconds)
    : id_(id), as_taken_(world.disc(id).value()), taken_at_(point), path_{{point, seconds}} {}

void Hand::move_to(Vec2 point, double seconds) {
  path_.push_back({point, seconds});
  // One sample from before the swing stays, to tell where the pointer was when it began.
  while (path_[1].seconds <= seconds - swing_seconds) path_.pop_front();
}

void Hand::carry(World& world, const Playback& playback, Vec2 fall) const {
  const std::optional<Disc> now = world.disc(id_);
  if (!now) return;
  Disc held = as_taken_;
  held.x += path_.back().point.x - taken_at_.x;
  held.y += path_.back().point.y - taken_at_.y;
  if (const std::optional<Box> box = world.box()) {
    held.x = kept_inside(held.x, held.radius, box->width, box->x_boundary);
    held.y = kept_inside(held.y, held.radius, box->height, box->y_boundary);
  }
  if (!playback.is_paused()) {
    held.vx = -fall.x / 2;
    held.vy = -fall.y / 2;
  }
  if (held == *now || world.replace(id_, held) || playback.is_paused()) return;
  const double duration = swing_seconds * playback.rate();
  world.redirect(id_, {held.vx + (held.x - now->x) / duration, held.vy + (held.y - now->y) / duration});
}

void Hand::let_go(World& world, const Playback& playback, double seconds) {
  const Vec2 to = path_.back().point;
  move_to(to, seconds);
  carry(world, playback);
  const Vec2 from = path_.front().point;
  const double duration = std::clamp(seconds - path_.front().seconds, swing_seconds / 4, swing_seconds);
  const Vec2 thrown{(to.x - from.x) / (duration * playback.rate()), (to.y - from.y) / (duration * playback.rate())};
  const bool keeps_velocity = to == from && (to == taken_at_ || playback.is_paused());
  world.redirect(id_, keeps_velocity ? Vec2{as_taken_.vx, as_taken_.vy} : thrown);
}

}  // namespace carom::cli
