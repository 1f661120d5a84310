// web/src/effects/engine.ts calls these exports.
#include <cstddef>
#include <optional>

#include "buffers.hpp"
#include "collider.hpp"

namespace carom::dropin {

static_assert(sizeof(Disc) == 48, "the script reads discs as a typed array");

/// Links the discs of `draw_disc_buffer`, and gives the number of links.
[[clang::export_name("find_links")]] std::size_t find_links(float width, float height, float distance,
                                                            bool on_canvas_only, std::size_t most) {
  Buffers& shared = buffers();
  shared.links = shared.finder.find(shared.draw_discs.all(), {width, height, distance, on_canvas_only, most});
  return shared.links.size();
}

[[clang::export_name("found_links")]] const wasm::IndexPair* found_links() { return buffers().links.data(); }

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

[[clang::export_name("draw_disc_buffer")]] DrawDisc* draw_disc_buffer(std::size_t count) {
  return buffers().draw_discs.reserve(count);
}

}  // namespace carom::dropin
