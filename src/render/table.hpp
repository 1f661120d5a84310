#pragma once

#include <cstddef>

#include "carom/world.hpp"
#include "render/pen.hpp"

namespace carom {

/// Counts how many of a world's first segments and pegs have been drawn as cushions and jaws.
struct Cushions {
  std::size_t segments = 0;
  std::size_t pegs = 0;
};

/// Returns the region of the table around a bed that runs from (0, 0) to `bed`, with a narrow margin.
[[nodiscard]] Region table_view(const World& world, Vec2 bed);

/// Draws the cloth, cushions, rails and sights. What is added to either layer afterwards lies on the cloth.
Cushions draw_table(const World& world, Vec2 bed, const Pen& pen, DrawList& list);

void draw_pockets(const World& world, const Pen& pen, std::vector<DrawDisc>& layer);

}  // namespace carom
