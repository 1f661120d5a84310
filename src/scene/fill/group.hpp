#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "carom/scene.hpp"
#include "core/base/random.hpp"
#include "scene/fill/fill_region.hpp"

namespace carom {

/// A group is a fill that is being placed.
struct Group {
  const Fill* fill = nullptr;
  std::size_t index = 0;  ///< The index in the scene's `fill`.
  FillRegion region;
  std::span<Disc> discs;  ///< There is at least one disc, and each has its radius.
  double largest_radius = 0;
  double area = 0;  ///< The total area of the discs, L².

  [[nodiscard]] Random random(Random::Use use) const { return {fill->seed, index, use}; }
};

using Groups = std::vector<const Group*>;

/// Pairs a disc with its group, whose region it must stay in.
struct GroupDisc {
  Disc* disc = nullptr;
  const Group* group = nullptr;
};

}  // namespace carom
