#pragma once

#include <optional>

#include "carom/result.hpp"
#include "carom/scene.hpp"
#include "scene/validate.hpp"

namespace carom {

/// Appends a disc and its colour to a scene that is being read, unless the scene is full.
[[nodiscard]] inline Result<void> list_disc(Scene& scene, const Disc& disc, std::optional<Color> color) {
  if (Result<void> room = check_disc_count(scene.discs.size() + 1); !room) return room;
  if (color) {
    scene.style.disc_colors.resize(scene.discs.size());
    scene.style.disc_colors.push_back(color);
  }
  scene.discs.push_back(disc);
  return {};
}

}  // namespace carom
