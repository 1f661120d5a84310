#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "carom/links.hpp"
#include "carom/world.hpp"
#include "render/draw_list_builder.hpp"

namespace carom::wasm {

/// What a view keeps between frames.
struct Picture {
  DrawListBuilder builder;
  Region shown;  ///< Fixed when the picture is made, so that the open plane does not swim as the discs move.
};

/// All that stands behind one JavaScript `World`.
struct Session {
  Scene scene;
  World world;
  bool recording = false;
  std::vector<Collision> collisions;  ///< Recorded, and already taken from `world`.
  LinkFinder link_finder;
  std::optional<Picture> picture;
  std::vector<std::uint8_t> pixels;

  /// Moves the world's records to `collisions`.
  void collect() {
    const std::vector<Collision> taken = world.take_collisions();
    collisions.insert(collisions.end(), taken.begin(), taken.end());
  }
};

}  // namespace carom::wasm
