#include "scene/fill/shared_regions.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/base/sort_by.hpp"

namespace carom {
namespace {

/// Holds the groups in the order of their regions' lower edges along one axis.
class EdgeOrder {
 public:
  EdgeOrder(Groups groups, Extent FillRegion::* axis) : groups_(std::move(groups)), axis_(axis) {
    core::sort_by(groups_, [this](const Group* group) { return edge(group); });
  }

  /// Returns the groups whose regions start within the span of this one.
  [[nodiscard]] std::span<const Group* const> starting_in(const FillRegion& region) const {
    const auto by_edge = [this](const Group* group) { return edge(group); };
    return {std::ranges::lower_bound(groups_, (region.*axis_).low, {}, by_edge),
            std::ranges::upper_bound(groups_, (region.*axis_).high, {}, by_edge)};
  }

 private:
  [[nodiscard]] double edge(const Group* group) const { return (group->region.*axis_).low; }

  Groups groups_;
  Extent FillRegion::* axis_;
};

}  // namespace

void for_each_region(std::span<const Group> groups,
                     const std::function<void(const Groups& owners, const Groups& within)>& visit) {
  Groups all;
  for (const Group& group : groups) all.push_back(&group);
  const EdgeOrder across(all, &FillRegion::x);
  const EdgeOrder up(all, &FillRegion::y);
  std::vector<bool> visited(groups.size());
  for (std::size_t i = 0; i < groups.size(); ++i) {
    if (visited[i]) continue;
    const FillRegion& region = groups[i].region;
    std::span<const Group* const> candidates =
        std::ranges::min(across.starting_in(region), up.starting_in(region), {}, std::ranges::size);
    // Looking through all the groups costs less than putting many back in order.
    const bool few = 16 * candidates.size() < all.size();
    if (!few) candidates = all;
    Groups within;
    for (const Group* group : candidates) {
      if (region.contains(group->region)) within.push_back(group);
    }
    if (few) core::sort_by(within, [](const Group* group) { return static_cast<double>(group->index); });
    Groups owners;
    for (const Group* group : within) {
      if (group->region != region) continue;
      owners.push_back(group);
      visited[group - groups.data()] = true;
    }
    visit(owners, within);
  }
}

}  // namespace carom
