#pragma once

#include <functional>
#include <span>

#include "scene/fill/group.hpp"

namespace carom {

/// Sorts the groups, keeping the order of those that tie. One copy of the sort serves every order.
void sort_groups(Groups& groups, const std::function<bool(const Group&, const Group&)>& before);

/// Calls `visit` once for each distinct region, with the groups that have this region and all the groups that lie
/// within it, which include those. Both lists are in the groups' order.
void for_each_region(std::span<const Group> groups,
                     const std::function<void(const Groups& owners, const Groups& within)>& visit);

}  // namespace carom
