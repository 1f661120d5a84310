#pragma once

#include <array>

#include "carom/scene.hpp"
#include "render/draw_list.hpp"

namespace carom {

/// The last entry is transparent: a GIF marks with it the pixels that a frame leaves unchanged.
using GifPalette = std::array<Color, 256>;

/// Chooses one palette for a whole clip at its start, so that frames can be streamed. It holds the scene's own
/// colours exactly, and then the blends that edges, links and trails make of them.
[[nodiscard]] GifPalette gif_palette(const Scene& scene, const DrawList& first_frame);

}  // namespace carom
