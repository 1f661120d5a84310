#include "render/ball.hpp"

#include <cmath>
#include <numbers>

#include "core/base/direction.hpp"
#include "core/base/vector_math.hpp"
#include "render/disc_colors.hpp"
#include "scene/billiards/tables.hpp"

namespace carom {
namespace {

constexpr Color unlit{0, 0, 0};
constexpr Vec2 to_light{-0.6, 0.8};
/// A ball with a smaller radius, in pixels, has no room for shading.
constexpr double least_shaded_radius = 2.5;

}  // namespace

void draw_ball_shadow(const Pen& pen, std::vector<DrawDisc>& layer, Vec2 centre, double radius) {
  if (radius < least_shaded_radius) return;
  const Vec2 at = centre - to_light * (0.28 * radius / pen.camera().scale);
  for (const double size : {1.12, 0.98}) pen.disc(layer, at, size * radius, {0, 0, 0, 44});
}

void draw_ball(const Pen& pen, std::vector<DrawDisc>& layer, Vec2 centre, double radius, Color color, bool striped) {
  if (radius < least_shaded_radius) return pen.disc(layer, centre, radius, color);
  // Places and sizes are in radii.
  const auto spot = [&](Vec2 at, double size, Color paint) {
    pen.disc(layer, centre + at * (radius / pen.camera().scale), size * radius, paint);
  };
  for (const double shade : {0.3, 0.14, 0.0}) {
    const double size = 1 - 0.62 * (0.3 - shade);
    spot(to_light * (0.7 * (1 - size)), size, mix(striped ? ivory : color, unlit, shade));
  }
  if (striped) {
    // The band is the union of the discs that fit in it: a row along its middle, and smaller ones into its corners.
    constexpr double half_width = 0.56;
    constexpr Vec2 along{0.94, 0.3412};
    for (const double x : {-1.0, -0.5, 0.0, 0.5, 1.0}) spot(along * (x * (1 - half_width)), half_width, color);
    for (const double size : {0.42, 0.28, 0.14}) {
      const double y = half_width - size;
      const double x = std::sqrt((1 - size) * (1 - size) - y * y);
      for (const Vec2 at : {Vec2{x, y}, {-x, y}, {x, -y}, {-x, -y}}) {
        spot(along * at.x + turned_left(along) * at.y, size, color);
      }
    }
  }
  spot(to_light * 0.52, 0.3, {255, 255, 255, 60});
  spot(to_light * 0.54, 0.15, {255, 255, 255, 200});
}

void draw_spin_marks(const Pen& pen, std::vector<DrawDisc>& layer, Vec2 centre, double radius, Color color,
                     double angle) {
  if (radius < least_shaded_radius) return;
  const Vec2 along = core::direction_at(angle * (180 / std::numbers::pi)) * (radius / pen.camera().scale);
  // The dots differ in size, so that half a turn shows too.
  pen.disc(layer, centre + along * 0.5, 0.26 * radius, mark_color(color));
  pen.disc(layer, centre - along * 0.58, 0.14 * radius, mark_color(color));
}

}  // namespace carom
