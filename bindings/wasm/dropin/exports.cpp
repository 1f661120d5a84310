// web/src/dropin/engine.ts calls these exports. The buffers are shared by every canvas on the page, which take turns.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "carom/links.hpp"
#include "collider.hpp"
#include "render/raster.hpp"

namespace carom::dropin {
namespace {

/// The script writes into this memory. What it holds is lost when it grows.
template <class T>
class Scratch {
 public:
  T* reserve(std::size_t count) {
    if (bytes_.size() < count * sizeof(T)) {
      bytes_ = {};
      bytes_.resize((count + count / 4) * sizeof(T));
    }
    count_ = count;
    return data();
  }
  [[nodiscard]] std::span<const T> first(std::size_t count) { return {data(), count}; }
  [[nodiscard]] std::span<const T> all() { return first(count_); }

 private:
  T* data() { return reinterpret_cast<T*>(bytes_.data()); }

  std::vector<std::byte> bytes_;
  std::size_t count_ = 0;
};

struct Buffers {
  Scratch<Vec2> points;
  LinkFinder finder;
  std::span<const Link> links;
  std::vector<Disc> discs;
  Scratch<DrawLine> draw_lines;
  Scratch<DrawDisc> draw_discs;
  Scratch<std::uint32_t> pixels;
};

Buffers& buffers() {
  static Buffers shared;
  return shared;
}

static_assert(sizeof(Link) == 16 && sizeof(Disc) == 48, "the script reads these as typed arrays");

/// Copies in blocks, which the browser does natively.
void fill(std::uint32_t* pixels, std::size_t size, std::uint32_t value) {
  const std::size_t block = std::min<std::size_t>(size, 4096);
  std::fill_n(pixels, block, value);
  for (std::size_t at = block; at < size; at += block) std::copy_n(pixels, std::min(block, size - at), pixels + at);
}

}  // namespace

[[clang::export_name("point_buffer")]] Vec2* point_buffer(std::size_t count) { return buffers().points.reserve(count); }

[[clang::export_name("find_links")]] std::size_t find_links(double distance, std::size_t most) {
  Buffers& shared = buffers();
  shared.links = shared.finder.find(shared.points.all(), distance, most);
  return shared.links.size();
}

[[clang::export_name("found_links")]] const Link* found_links() { return buffers().links.data(); }

[[clang::export_name("collider_create")]] Collider* collider_create() { return new Collider; }

[[clang::export_name("collider_destroy")]] void collider_destroy(Collider* collider) { delete collider; }

[[clang::export_name("disc_buffer")]] Disc* disc_buffer(std::size_t count) {
  buffers().discs.resize(count);
  return buffers().discs.data();
}

[[clang::export_name("collider_advance")]] bool collider_advance(Collider* collider, double width, double height,
                                                                 bool walls, double duration) {
  return collider->advance(buffers().discs, walls ? std::optional(Box{width, height}) : std::nullopt, duration);
}

[[clang::export_name("draw_line_buffer")]] DrawLine* draw_line_buffer(std::size_t count) {
  return buffers().draw_lines.reserve(count);
}

[[clang::export_name("draw_disc_buffer")]] DrawDisc* draw_disc_buffer(std::size_t count) {
  return buffers().draw_discs.reserve(count);
}

/// Draws the first lines and discs of their buffers on a transparent picture, and gives its pixels.
/// `only_rgb` is the colour that they all have, as a transparent pixel, or negative.
[[clang::export_name("rasterize")]] const void* rasterize_buffers(std::size_t lines, std::size_t discs, int width,
                                                                  int height, int only_rgb) {
  Buffers& shared = buffers();
  const std::size_t size = static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
  std::uint32_t* const pixels = shared.pixels.reserve(size);

  // Ink blended into its own colour changes only the alpha, which saves a frame of one colour the costliest step.
  fill(pixels, size, static_cast<std::uint32_t>(std::max(only_rgb, 0)));
  const Band band{reinterpret_cast<std::uint8_t*>(pixels), width, 0, height};
  draw(band, shared.draw_lines.first(lines));
  draw(band, shared.draw_discs.first(discs));
  if (only_rgb < 0) straighten_alpha(band);
  return pixels;
}

}  // namespace carom::dropin
