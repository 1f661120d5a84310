#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "carom/scene.hpp"
#include "scene/fill/plot.hpp"
#include "scene/random.hpp"

namespace carom {

/// A fill that is being placed.
struct Group {
  const Fill* fill = nullptr;
  std::size_t index = 0;  ///< In the scene's `fill`.
  Plot plot;
  std::span<Disc> discs;  ///< At least one. They have their radii.
  double largest_radius = 0;
  double area = 0;  ///< Of its discs, L².

  [[nodiscard]] Random random(Random::Use use) const { return {fill->seed, index, use}; }
};

using Groups = std::vector<const Group*>;

/// A disc of a group, and the plot that it must stay in.
struct Loose {
  Disc* disc = nullptr;
  const Group* group = nullptr;
};

}  // namespace carom
