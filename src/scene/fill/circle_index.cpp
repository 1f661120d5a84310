#include "scene/fill/circle_index.hpp"

#include <numbers>

namespace carom {

void CircleIndex::insert(Vec2 centre, double radius, std::uint32_t tag) {
  double cell = spacing_;
  while (cell < 2 * radius) cell *= 2;
  auto grid = std::ranges::find(grids_, 1 / cell, &Grid::cells_per_length);
  if (grid == grids_.end()) grid = grids_.insert(grid, {.cells_per_length = 1 / cell});
  grid->add({.centre = {periods_.x.wrapped(centre.x), periods_.y.wrapped(centre.y)}, .radius = radius, .tag = tag});
}

void CircleIndex::Grid::add(const Circle& circle) {
  largest_radius = std::max(largest_radius, circle.radius);
  circles.push_back(circle);
  auto first_unlinked = static_cast<std::uint32_t>(circles.size() - 1);
  if (2 * circles.size() > buckets.size()) {
    buckets.assign(std::max<std::size_t>(64, 4 * buckets.size()), none);
    // A row's cells stay side by side in memory, and the golden ratio spreads the rows so that few overlap.
    row_stride = static_cast<std::uint64_t>(static_cast<double>(buckets.size()) / std::numbers::phi) | 1U;
    first_unlinked = 0;
  }
  for (std::uint32_t i = first_unlinked; i < circles.size(); ++i) link(i);
}

void CircleIndex::Grid::link(std::uint32_t index) {
  Circle& circle = circles[index];
  std::uint32_t& first = buckets[bucket(cell(circle.centre.x), cell(circle.centre.y))];
  circle.next = first;
  first = index;
}

}  // namespace carom
