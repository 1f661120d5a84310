// These exports draw large frames where there is no GPU.
#include <algorithm>

#include "buffers.hpp"

namespace carom::dropin {
namespace {

/// Copies in blocks, which the browser does natively.
void fill(std::uint32_t* pixels, std::size_t size, std::uint32_t value) {
  const std::size_t block = std::min<std::size_t>(size, 4096);
  std::fill_n(pixels, block, value);
  for (std::size_t at = block; at < size; at += block) std::copy_n(pixels, std::min(block, size - at), pixels + at);
}

}  // namespace

[[clang::export_name("draw_line_buffer")]] DrawLine* draw_line_buffer(std::size_t count) {
  return buffers().draw_lines.reserve(count);
}

/// Draws the lines and discs of the two buffers on a transparent picture, and gives its pixels.
/// `only_rgb` is the colour that they all have, as a transparent pixel, or negative.
[[clang::export_name("rasterize")]] const void* rasterize_buffers(int width, int height, int only_rgb) {
  Buffers& shared = buffers();
  const std::size_t size = static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
  std::uint32_t* const pixels = shared.pixels.reserve(size);

  // Ink blended into its own colour changes only the alpha, which saves a frame of one colour the costliest step.
  fill(pixels, size, static_cast<std::uint32_t>(std::max(only_rgb, 0)));
  const Band band{reinterpret_cast<std::uint8_t*>(pixels), width, 0, height};
  draw(band, shared.draw_lines.all());
  draw(band, shared.draw_discs.all());
  if (only_rgb < 0) straighten_alpha(band);
  return pixels;
}

}  // namespace carom::dropin
