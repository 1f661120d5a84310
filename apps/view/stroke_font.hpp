#pragma once

#include <string_view>
#include <vector>

#include "carom/geometry.hpp"
#include "render/draw_list.hpp"

// This fixed-width ASCII font is made of lines, so the window needs no font file and text goes through the rasteriser.
namespace carom::cli {

/// These lengths are in pixels, at scale 1.
inline constexpr double letter_advance = 9;
inline constexpr double capital_height = 11;

/// `start` is the left end of the baseline, in pixels. A byte that is not printable ASCII is drawn as `?`.
void draw_text(std::vector<DrawLine>& layer, std::string_view text, Vec2 start, double scale, Color color);

}  // namespace carom::cli
