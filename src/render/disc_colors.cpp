#include "render/disc_colors.hpp"

#include <algorithm>
#include <array>

#include "scene/billiards/tables.hpp"

namespace carom {
namespace {

constexpr Color black{0, 0, 0};
constexpr Color white{255, 255, 255};

/// Estimates how light a colour looks, from 0 to 255.
int lightness(Color color) { return (2 * color.red + 5 * color.green + color.blue) / 8; }

}  // namespace

DiscColors::DiscColors(const Scene& scene)
    : own_(scene.style.disc_colors),
      eight_ball_(static_cast<std::size_t>(std::ranges::find(own_, eight_ball_color) - own_.begin())),
      listed_(std::min(own_.size(), eight_ball_ + 8)) {
  groups_.push_back({0, scene.style.color});
  std::size_t next = scene.discs.size();
  for (const Fill& fill : scene.fill) {
    groups_.push_back({next, fill.color == Paint{} ? scene.style.color : fill.color});
    next += fill.count;
  }
  groups_.push_back({next, scene.style.color});
}

void DiscColors::set(DiscId id, Color color) {
  if (id >= own_.size()) own_.resize(std::size_t{id} + 1);
  own_[id] = color;
}

std::optional<Color> DiscColors::of(DiscId id) const {
  if (id < own_.size() && own_[id]) return own_[id];
  const Paint& paint = std::prev(std::ranges::upper_bound(groups_, std::size_t{id}, {}, &Group::begin))->paint;
  if (paint.by_speed) return std::nullopt;
  return paint.palette.empty() ? Color{} : paint.palette[id % paint.palette.size()];
}

Color mix(Color from, Color to, double share) {
  const auto channel = [share](int a, int b) {
    return static_cast<std::uint8_t>(static_cast<int>(2 * (a + (b - a) * share) + 1) / 2);
  };
  return {channel(from.red, to.red), channel(from.green, to.green), channel(from.blue, to.blue),
          channel(from.alpha, to.alpha)};
}

Color speed_color(double share) {
  // Lightness rises all the way, so the order also reads in grey and to colour-blind eyes.
  static constexpr std::array<Color, 5> stops{
      {{48, 72, 200}, {136, 82, 238}, {240, 84, 160}, {255, 160, 84}, {255, 244, 170}}};
  const double place = (share > 0 ? std::min(share, 1.0) : 0) * (stops.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  return mix(stops[below], stops[below + 1], place - static_cast<double>(below));
}

Color arrow_color(Color disc, Color background) {
  if (lightness(background) > 128) return mix(disc, black, 0.7);
  return lightness(disc) > 220 ? mix(disc, black, 0.45) : mix(disc, white, 0.8);
}

Color flattened(Color color, Color background) {
  if (color.alpha == 0) return color;
  Color solid = mix(color, background, (1 - color.alpha / 255.0) * (background.alpha / 255.0));
  solid.alpha = 255;
  return solid;
}

Color mark_color(Color disc) {
  Color color = lightness(disc) > 205 ? mix(disc, black, 0.3) : mix(disc, white, 0.55);
  color.alpha = disc.alpha;
  return color;
}

Color surround_color(Color background) {
  Color color = lightness(background) < 50 ? mix(background, white, 0.07) : mix(background, black, 0.2);
  color.alpha = background.alpha;
  return color;
}

}  // namespace carom
