#pragma once

#include <cairo.h>

#include <cmath>
#include <cstdint>
#include <numbers>
#include <span>
#include <vector>

#include "render/draw_list.hpp"

// Cairo as the reference for the rasteriser, in its tests and its benchmark.
namespace carom::reference {

/// Draws into premultiplied ARGB words, with Cairo's default anti-aliasing.
inline void draw_with_cairo(const DrawList& list, std::span<std::uint32_t> words) {
  cairo_surface_t* surface = cairo_image_surface_create_for_data(
      reinterpret_cast<unsigned char*>(words.data()), CAIRO_FORMAT_ARGB32, list.width, list.height, 4 * list.width);
  cairo_t* cairo = cairo_create(surface);
  const auto use = [&](Color color) {
    cairo_set_source_rgba(cairo, color.red / 255.0, color.green / 255.0, color.blue / 255.0, color.alpha / 255.0);
  };
  const auto stroke = [&](const std::vector<DrawLine>& lines) {
    for (const DrawLine& line : lines) {
      use(line.color);
      cairo_set_line_width(cairo, line.width);
      cairo_move_to(cairo, line.x0, line.y0);
      cairo_line_to(cairo, line.x1, line.y1);
      cairo_stroke(cairo);
    }
  };
  use(list.background);
  cairo_set_operator(cairo, CAIRO_OPERATOR_SOURCE);
  cairo_paint(cairo);
  cairo_set_operator(cairo, CAIRO_OPERATOR_OVER);
  stroke(list.under);
  for (const DrawDisc& disc : list.discs) {
    use(disc.color);
    cairo_arc(cairo, disc.x, disc.y, disc.radius, 0, 2 * std::numbers::pi);
    cairo_fill(cairo);
  }
  stroke(list.over);
  cairo_destroy(cairo);
  cairo_surface_flush(surface);
  cairo_surface_destroy(surface);
}

/// Peak signal-to-noise ratio of our straight RGBA against Cairo's words, in dB, over premultiplied red, green and
/// blue.
inline double psnr(std::span<const std::uint8_t> ours, std::span<const std::uint32_t> words) {
  double sum = 0;
  for (std::size_t i = 0; i < words.size(); ++i) {
    for (std::size_t channel = 0; channel < 3; ++channel) {
      const double error = ours[4 * i + channel] * ours[4 * i + 3] / 255.0 - (words[i] >> (16 - 8 * channel) & 0xff);
      sum += error * error;
    }
  }
  return 10 * std::log10(255.0 * 255.0 * 3 * static_cast<double>(words.size()) / sum);
}

}  // namespace carom::reference
