#pragma once

#include <functional>
#include <span>

#include "scene/fill/group.hpp"

namespace carom {

/// Calls `visit` once for each distinct region, with the groups that have this region and all the groups that lie
/// within it, which include those. Both lists are in the groups' order.
void for_each_region(std::span<const Group> groups,
                     const std::function<void(const Groups& owners, const Groups& within)>& visit);

}  // namespace carom
