#pragma once

#include <cstdint>
#include <span>

#include "render/draw_list.hpp"

// The anti-aliased rasteriser allocates nothing, and takes any floats: a shape with a NaN in it draws nothing.
namespace carom {

/// A band is the rows from `top` up to `bottom` of a picture. A pixel comes out the same whichever band it is drawn in.
struct Band {
  std::uint8_t* pixels = nullptr;  ///< The whole picture, top row first: red, green, blue and alpha bytes.
  int width = 0;
  int top = 0;
  int bottom = 0;
};

// These are the steps of `rasterize`. Between the first and the last, the pixels' alpha is premultiplied.
void clear(const Band& band, Color color);
void draw(const Band& band, std::span<const DrawLine> lines);
void draw(const Band& band, std::span<const DrawDisc> discs);
/// This step is needless after an opaque `clear`.
void straighten_alpha(const Band& band);

/// Draws a band of the list's picture, with straight alpha, as PNG and the browser's ImageData have it.
void rasterize(const DrawList& list, const Band& band);

/// Draws the whole picture into `4 * list.width * list.height` bytes, on this thread.
inline void rasterize(const DrawList& list, std::span<std::uint8_t> pixels) {
  rasterize(list, Band{pixels.data(), list.width, 0, list.height});
}

}  // namespace carom
