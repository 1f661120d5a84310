#include "media/gif_palette.hpp"

#include <algorithm>
#include <bit>
#include <climits>
#include <cstddef>
#include <unordered_set>
#include <vector>

#include "render/disc_colors.hpp"

namespace carom {
namespace {

/// Blends are chosen until none is further than this from the palette. Finer steps swell the file and do not show.
constexpr int close_enough = 9;

int color_distance_squared(Color a, Color b) {
  const auto square = [](int difference) { return difference * difference; };
  return square(a.red - b.red) + square(a.green - b.green) + square(a.blue - b.blue);
}

/// Adds the candidate that is furthest from the palette, until all are within `tolerance` or it has `most` entries.
void extend(std::vector<Color>& palette, const std::vector<Color>& candidates, int tolerance, std::size_t most) {
  std::vector<int> gaps(candidates.size(), INT_MAX);
  for (std::size_t measured = 0; !gaps.empty() && palette.size() < most;) {
    for (; measured < palette.size(); ++measured) {
      for (std::size_t i = 0; i < gaps.size(); ++i) {
        gaps[i] = std::min(gaps[i], color_distance_squared(candidates[i], palette[measured]));
      }
    }
    const auto worst = std::ranges::max_element(gaps);
    if (*worst <= tolerance * tolerance) return;
    palette.push_back(candidates[static_cast<std::size_t>(worst - gaps.begin())]);
  }
}

/// Returns every colour that the clip paints with, made opaque.
std::vector<Color> colors_used(const Scene& scene, const DrawList& first_frame) {
  std::vector<Color> solids;
  std::unordered_set<std::uint32_t> seen;
  const auto add = [&](Color color) {
    color.alpha = 255;
    if (seen.insert(std::bit_cast<std::uint32_t>(color)).second) solids.push_back(color);
  };
  for (const DrawDisc& disc : first_frame.discs) add(disc.color);
  for (const DrawLine& line : first_frame.over) add(line.color);

  // Later frames may show colours that the first does not.
  const Style& style = scene.style;
  if (style.links.distance > 0) add(style.links.color);
  if (style.color.by_speed || std::ranges::any_of(scene.fill, [](const Fill& fill) { return fill.color.by_speed; })) {
    for (int step = 0; step <= 64; ++step) add(speed_color(step / 64.0));
  }
  if (style.arrows > 0) {
    for (const Color solid : std::vector(solids)) add(arrow_color(solid, style.background));
  }
  return solids;
}

void add_ramp(std::vector<Color>& blends, Color from, Color to, int steps) {
  for (int step = 1; step < steps; ++step) blends.push_back(mix(from, to, static_cast<double>(step) / steps));
}

}  // namespace

GifPalette gif_palette(const Scene& scene, const DrawList& first_frame) {
  constexpr std::size_t opaque_entries = std::tuple_size_v<GifPalette> - 1;
  const Color background = first_frame.background;
  std::vector<Color> chosen{background};
  // A table's colours are exact, and the first of them, the cloth, is what the balls blend into.
  std::vector<Color> table;
  for (const DrawLine& line : first_frame.under) {
    if (scene.style.bed && line.color.alpha == 255) table.push_back(line.color);
  }
  extend(chosen, table, 0, 16);
  const std::vector<Color> used = colors_used(scene, first_frame);
  extend(chosen, used, used.size() > 64 ? close_enough / 2 : 0, 128);
  const std::vector<Color> solids(chosen.begin() + 1, chosen.end());

  std::vector<Color> blends;
  for (const Color solid : solids) add_ramp(blends, table.empty() ? background : table.front(), solid, 64);
  extend(chosen, blends, close_enough, opaque_entries);

  // One colour may lie on another, as a disc's edge does on a link. The first colours chosen differ the most.
  blends.clear();
  const std::size_t distinct = std::min<std::size_t>(solids.size(), 12);
  for (std::size_t below = 0; below < distinct; ++below) {
    for (std::size_t above = 0; above < distinct; ++above) {
      for (const double strength : {0.3, 0.6, 1.0}) {
        add_ramp(blends, mix(background, solids[below], strength), solids[above], 8);
      }
    }
  }
  extend(chosen, blends, 2 * close_enough, opaque_entries);

  GifPalette palette;
  palette.fill(background);
  std::ranges::copy(chosen, palette.begin());
  palette.back() = Color{0, 0, 0, 0};
  return palette;
}

}  // namespace carom
