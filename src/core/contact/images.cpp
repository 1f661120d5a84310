#include "core/contact/images.hpp"

#include "core/state/overlap_tolerance.hpp"

namespace carom::core {

Vec2 approaching_image(const Obstacles& obstacles, Vec2 offset, Vec2 relative_velocity, double reach) {
  Vec2 best = obstacles.shortest(offset);
  const double touching = reach * (1 + overlap_tolerance);
  obstacles.for_each_shift(offset, {}, touching, [&](Vec2 shift) {
    const Vec2 image = offset - shift;
    if (norm(image) <= touching && dot(image, relative_velocity) < dot(best, relative_velocity)) best = image;
  });
  return best;
}

}  // namespace carom::core
