#include "render/pen.hpp"

#include <cmath>

namespace carom {
namespace {

/// Up to this many pixels, a float is good to an eighth of one.
constexpr double far = 1 << 20;

/// Slides `end` along the line to `other` until it lies within `far` of the origin, if it can.
void pull_in(Vec2& end, Vec2 other) {
  if (const double x = std::clamp(end.x, -far, far); x != end.x) {
    end = {x, other.y + (end.y - other.y) * ((x - other.x) / (end.x - other.x))};
  }
  if (const double y = std::clamp(end.y, -far, far); y != end.y) {
    end = {other.x + (end.x - other.x) * ((y - other.y) / (end.y - other.y)), y};
  }
}

/// Tells whether the rectangle with these corners, grown by `reach`, meets the picture. One with a NaN does not.
bool in_sight(const Camera& camera, Vec2 a, Vec2 b, double reach) {
  return std::max(a.x, b.x) > -reach && std::min(a.x, b.x) < camera.width + reach && std::max(a.y, b.y) > -reach &&
         std::min(a.y, b.y) < camera.height + reach;
}

}  // namespace

bool Pen::sees(Vec2 point, double reach) const {
  const Vec2 at = camera_.to_pixels(point);
  return in_sight(camera_, at, at, reach);
}

void Pen::disc(std::vector<DrawDisc>& layer, Vec2 centre, double radius, Color color) const {
  Vec2 at = camera_.to_pixels(centre);
  if (radius > far) {
    // A huge disc is drawn as a smaller one with the same edge nearest the middle of the picture.
    const Vec2 middle{0.5 * camera_.width, 0.5 * camera_.height};
    const Vec2 away{at.x - middle.x, at.y - middle.y};
    const double distance = std::sqrt(away.x * away.x + away.y * away.y);
    const double shrink = distance > 0 ? std::max(distance - radius + far, 0.0) / distance : 0;
    at = {middle.x + away.x * shrink, middle.y + away.y * shrink};
    radius = far;
  }
  if (color.alpha == 0 || !in_sight(camera_, at, at, radius + 1)) return;
  layer.push_back({static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(radius), color});
}

void Pen::line(std::vector<DrawLine>& layer, Vec2 from, Vec2 to, double width, Color color) const {
  Vec2 a = camera_.to_pixels(from);
  Vec2 b = camera_.to_pixels(to);
  width = std::min(width, far);
  if (color.alpha == 0 || a == b || !in_sight(camera_, a, b, 0.5 * width + 1)) return;
  const auto within = [&](double limit) {
    return std::abs(a.x) <= limit && std::abs(a.y) <= limit && std::abs(b.x) <= limit && std::abs(b.y) <= limit;
  };
  if (!within(far)) {
    pull_in(a, b);
    pull_in(b, a);
    if (!within(2 * far)) return;
  }
  layer.push_back({static_cast<float>(a.x), static_cast<float>(a.y), static_cast<float>(b.x), static_cast<float>(b.y),
                   static_cast<float>(width), color});
}

}  // namespace carom
