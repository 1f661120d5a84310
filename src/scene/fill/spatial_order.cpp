#include "scene/fill/spatial_order.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <vector>

namespace carom {
namespace {

constexpr std::size_t largest_unsorted = 10'000;
constexpr double discs_per_cell = 16;

}  // namespace

// This is a counting sort by cell.
void sort_spatially(const Group& group) {
  if (group.discs.size() <= largest_unsorted) return;
  const FillRegion& region = group.region;
  const double cells = static_cast<double>(group.discs.size()) / discs_per_cell;
  const double columns = std::floor(std::clamp(std::sqrt(cells * region.x.length() / region.y.length()), 1.0, cells));
  const double rows = std::floor(cells / columns);
  const auto slice = [](double place, const Extent& extent, double slices) {
    return std::floor(std::clamp((place - extent.low) / extent.length() * slices, 0.0, slices - 1));
  };
  const auto cell_of = [&](const Disc& disc) {
    return static_cast<std::size_t>((slice(disc.y, region.y, rows) * columns) + slice(disc.x, region.x, columns));
  };

  const std::vector<Disc> unsorted(group.discs.begin(), group.discs.end());
  std::vector<std::uint32_t> starts(static_cast<std::size_t>(rows * columns) + 1);
  for (const Disc& disc : unsorted) ++starts[cell_of(disc) + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  for (const Disc& disc : unsorted) group.discs[starts[cell_of(disc)]++] = disc;
}

}  // namespace carom
