#include "render/raster.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <numbers>

namespace carom {
namespace {

static_assert(std::endian::native == std::endian::little, "a pixel is read as one word, with red lowest");

// Each vector holds four neighbouring pixels, or a number for each of them.
constexpr int lanes = 4;
using Floats = float __attribute__((vector_size(16)));
using Ints = std::int32_t __attribute__((vector_size(16)));
using Pixels = std::uint32_t __attribute__((vector_size(16)));
using Halves = std::uint16_t __attribute__((vector_size(16)));

constexpr Floats pixel_centres{0.5F, 1.5F, 2.5F, 3.5F};
constexpr float full = 256;  ///< The weight that replaces a pixel.

Floats splat(float value) { return Floats{value, value, value, value}; }
Floats lesser(Floats a, Floats b) { return a < b ? a : b; }
Floats magnitude(Floats a) { return std::bit_cast<Floats>(std::bit_cast<Ints>(a) & 0x7fffffff); }
Floats at_least_zero(Floats a) { return std::bit_cast<Floats>(std::bit_cast<Ints>(a) & (a > 0)); }

/// Replaces the pixels from `x` in a row by `change` of them. The row may end before the fourth.
template <class Change>
void update(std::uint8_t* row, int x, int width, const Change& change) {
  std::uint8_t* const at = row + std::ptrdiff_t{4} * x;
  Pixels pixels{};
  if (x + lanes <= width) [[likely]] {
    std::memcpy(&pixels, at, sizeof pixels);
    pixels = change(pixels);
    std::memcpy(at, &pixels, sizeof pixels);
  } else {
    Pixels last{};
    const std::size_t size = 4 * static_cast<std::size_t>(width - x);
    std::memcpy(&last, at, size);
    last = change(last);
    std::memcpy(at, &last, size);
  }
}

std::uint8_t* row_of(const Band& band, int y) { return band.pixels + std::ptrdiff_t{4} * band.width * y; }

/// Holds a colour, ready to be laid over pixels two channels at a time.
class Blender {
 public:
  explicit Blender(Color color) : weight_(static_cast<float>(color.alpha) * (full / 255)) {
    const auto opaque = std::bit_cast<Halves>(Pixels{} + (std::bit_cast<std::uint32_t>(color) | 0xff000000U));
    red_blue_ = opaque & 0xff;
    green_alpha_ = opaque >> 8;
  }

  /// Returns the weight for a pixel that is wholly covered.
  [[nodiscard]] float weight() const { return weight_; }

  /// A weight of 0 leaves a pixel exactly as it was.
  [[nodiscard]] Pixels over(Pixels pixels, Floats weights) const {
    const Ints whole = __builtin_convertvector(weights + 0.5F, Ints);
    const auto share = std::bit_cast<Halves>(whole | whole << 16);
    const auto old = std::bit_cast<Halves>(pixels);
    // old * (256 - share) + new * share fits 16 bits, so the wrapping on the way cancels.
    const Halves red_blue = (old << 8) + (red_blue_ - (old & 0xff)) * share + 128;
    const Halves green_alpha = (old & 0xff00) + (green_alpha_ - (old >> 8)) * share + 128;
    return std::bit_cast<Pixels>(red_blue >> 8 | (green_alpha & 0xff00));
  }

 private:
  float weight_;
  Halves red_blue_{};
  Halves green_alpha_{};
};

/// Tells whether a size is positive and leaves room for sums in floats, which a NaN does not.
bool is_drawable(double size) { return size > 0 && size < 1e36; }

/// A run of columns or rows.
struct Run {
  int begin;
  int end;
  [[nodiscard]] bool empty() const { return begin >= end; }
};

/// Returns the pixels from `begin` up to `end` whose centres lie between `low` and `high`, or none for a NaN.
Run pixels_between(double low, double high, int begin, int end) {
  const auto index = [&](double at) { return static_cast<int>(std::min<double>(end, std::max<double>(begin, at))); };
  return {index(low + 0.5), index(high + 0.5)};
}

/// A pixel's coverage is its overlap with the stroke across, times its overlap along.
void draw_line(const Band& band, const DrawLine& line) {
  const double half_width = 0.5 * line.width;
  const double y_low = std::min(line.y0, line.y1);
  const double y_high = std::max(line.y0, line.y1);
  if (y_high + half_width + 1 <= band.top || y_low - half_width - 1 >= band.bottom) return;

  const double dx = double{line.x1} - line.x0;
  const double dy = double{line.y1} - line.y0;
  const double length = std::sqrt(dx * dx + dy * dy);
  if (!is_drawable(length) || !is_drawable(half_width)) return;
  const double ux = dx / length;
  const double uy = dy / length;
  // Seen across the stroke, the pixels of a row or column lie this far apart. A ramp as wide keeps its weight even.
  const double ramp = std::max(std::abs(ux), std::abs(uy));
  const double reach = half_width + 0.5 * ramp;
  const double x_reach = reach * std::abs(uy) + 0.5 * std::abs(ux);
  const double y_reach = reach * std::abs(ux) + 0.5 * std::abs(uy);
  const Run columns =
      pixels_between(std::min(line.x0, line.x1) - x_reach, std::max(line.x0, line.x1) + x_reach, 0, band.width);
  const Run rows = pixels_between(y_low - y_reach, y_high + y_reach, band.top, band.bottom);
  if (columns.empty() || rows.empty()) return;

  // Each row takes the same number of steps, which the processor can predict, and starts where the stroke does.
  const double offset = ux * line.y0 - uy * line.x0;
  const double per_uy = std::abs(uy) > 1e-9 ? 1 / uy : 0;
  const double half_run = per_uy != 0 ? reach * std::abs(per_uy) : band.width;
  const int run = static_cast<int>(std::min<double>(2 * half_run + 1, columns.end - columns.begin));
  const double start_per_row = ux * per_uy;
  const double start_at_zero = (0.5 * ux - offset) * per_uy - half_run + 0.5;
  const double first_start = columns.begin;
  const double last_start = columns.end - run;

  const Blender blender(line.color);
  const Floats along_x = splat(static_cast<float>(ux));
  const Floats along_y = splat(static_cast<float>(uy));
  const Floats centre_line = splat(static_cast<float>(offset));
  const Floats side = splat(static_cast<float>(reach));
  const Floats tail = splat(static_cast<float>(ux * line.x0 + uy * line.y0 - 0.5));
  const Floats head = splat(static_cast<float>(ux * line.x1 + uy * line.y1 + 0.5));
  const Floats most_across = splat(static_cast<float>(std::min(2 * half_width, ramp)));
  const Floats most_along = splat(static_cast<float>(std::min(length, 1.0)));
  const Floats gain = splat(static_cast<float>(blender.weight() / ramp));
  const int width = band.width;
  std::uint8_t* row = row_of(band, rows.begin);
  Floats ys = splat(static_cast<float>(rows.begin) + 0.5F);
  for (int y = rows.begin; y < rows.end; ++y, ys += 1, row += std::ptrdiff_t{4} * width) {
    const int start = static_cast<int>(std::min(last_start, std::max(first_start, start_at_zero + start_per_row * y)));
    Floats xs = static_cast<float>(start) + pixel_centres;
    for (int x = start; x < start + run; x += lanes, xs += lanes) {
      const Floats along = along_x * xs + along_y * ys;
      const Floats across = along_x * ys - centre_line - along_y * xs;
      const Floats weights = at_least_zero(lesser(side - magnitude(across), most_across)) *
                             at_least_zero(lesser(lesser(along - tail, head - along), most_along)) * gain;
      update(row, x, width, [&](Pixels pixels) { return blender.over(pixels, weights); });
    }
  }
}

/// Coverage falls linearly in the squared distance, which needs no root and sums to the disc's area.
void draw_disc(const Band& band, const DrawDisc& disc) {
  const double radius = disc.radius;
  const Run rows = pixels_between(disc.y - radius - 0.5, disc.y + radius + 0.5, band.top, band.bottom);
  if (rows.empty() || !is_drawable(radius) || !is_drawable(radius * radius)) return;
  if (radius < 1) {
    // The disc is too small for a ramp. A square of the same area has the right weight wherever it lies among the
    // pixels.
    const auto half_side = static_cast<float>(radius * 0.5 / std::numbers::inv_sqrtpi);
    draw_line(band, {disc.x - half_side, disc.y, disc.x + half_side, disc.y, 2 * half_side, disc.color});
    return;
  }

  const Blender blender(disc.color);
  const double outer_squared = radius * (radius + 1);
  const Floats slope = splat(static_cast<float>(blender.weight() / (2 * radius)));
  const Floats most = splat(blender.weight());
  const int width = band.width;
  Run columns = pixels_between(disc.x - radius - 0.5, disc.x + radius + 0.5, 0, width);
  for (int y = rows.begin; y < rows.end; ++y) {
    const double dy = y + 0.5 - disc.y;
    const double chord_squared = outer_squared - dy * dy;
    if (radius > 2 * lanes) {
      const double chord = std::sqrt(std::max(chord_squared, 0.0));
      columns = pixels_between(disc.x - chord, disc.x + chord, 0, width);
    }
    std::uint8_t* const row = row_of(band, y);
    for (int x = columns.begin; x < columns.end; x += lanes) {
      const Floats dx = static_cast<float>(x) + pixel_centres - disc.x;
      const Floats weights = at_least_zero(lesser((static_cast<float>(chord_squared) - dx * dx) * slope, most));
      update(row, x, width, [&](Pixels pixels) { return blender.over(pixels, weights); });
    }
  }
}

Pixels straightened(Pixels pixels) {
  const auto pairs = std::bit_cast<std::array<std::uint64_t, 2>>(pixels);
  if ((pairs[0] | pairs[1]) == 0) return pixels;  // Most of a transparent picture needs no work.
  const Pixels alpha = pixels >> 24;
  const Floats scale = 255 / (__builtin_convertvector(std::bit_cast<Ints>(alpha), Floats) + 1e-6F);
  Pixels result = alpha << 24;
  for (int shift = 0; shift < 24; shift += 8) {
    const Floats channel = __builtin_convertvector(std::bit_cast<Ints>(pixels >> shift & 0xff), Floats);
    result |= std::bit_cast<Pixels>(__builtin_convertvector(lesser(channel * scale + 0.5F, splat(255)), Ints)) << shift;
  }
  return result;
}

}  // namespace

void clear(const Band& band, Color color) {
  const Blender blender(color);
  const Pixels filled = blender.over(Pixels{}, splat(blender.weight()));
  const int width = band.width;
  for (int y = band.top; y < band.bottom; ++y) {
    std::uint8_t* const row = row_of(band, y);
    for (int x = 0; x < width; x += lanes) update(row, x, width, [&](Pixels) { return filled; });
  }
}

void draw(const Band& band, std::span<const DrawLine> lines) {
  for (const DrawLine& line : lines) draw_line(band, line);
}

void draw(const Band& band, std::span<const DrawDisc> discs) {
  for (const DrawDisc& disc : discs) draw_disc(band, disc);
}

void straighten_alpha(const Band& band) {
  const int width = band.width;
  for (int y = band.top; y < band.bottom; ++y) {
    std::uint8_t* const row = row_of(band, y);
    for (int x = 0; x < width; x += lanes) update(row, x, width, [](Pixels pixels) { return straightened(pixels); });
  }
}

void rasterize(const DrawList& list, const Band& band) {
  clear(band, list.background);
  draw(band, list.under);
  draw(band, list.discs);
  draw(band, list.over);
  if (list.background.alpha < 255) straighten_alpha(band);
}

}  // namespace carom
