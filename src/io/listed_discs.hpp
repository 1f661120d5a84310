#pragma once

#include <optional>

#include "carom/result.hpp"
#include "carom/scene.hpp"
#include "scene/validate.hpp"

namespace carom {

/// Appends a disc, its colour, spin, angle and kind to a scene that is being read, unless the scene is full.
[[nodiscard]] inline Result<void> list_disc(Scene& scene, const Disc& disc, std::optional<Color> color,
                                            const Spin& spin = {}, double angle = 0, const std::string& kind = {}) {
  if (Result<void> room = check_disc_count(scene.discs.size() + 1); !room) return room;
  if (color) {
    scene.style.disc_colors.resize(scene.discs.size());
    scene.style.disc_colors.push_back(color);
  }
  if (spin != Spin{}) {
    scene.spins.resize(scene.discs.size());
    scene.spins.push_back(spin);
  }
  if (angle != 0) {
    scene.angles.resize(scene.discs.size());
    scene.angles.push_back(angle);
  }
  if (!kind.empty()) {
    scene.kinds.resize(scene.discs.size());
    scene.kinds.push_back(kind);
  }
  scene.discs.push_back(disc);
  return {};
}

}  // namespace carom
