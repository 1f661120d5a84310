#pragma once

#include <cstddef>

#include "scene/fill/group.hpp"
#include "scene/fill/taken_space.hpp"

namespace carom {

/// Puts groups that share a region on one lattice, mixed at random, each in spatial order.
/// Returns how many discs the lattice has room for, and places none unless that is all of them.
[[nodiscard]] std::size_t place_on_lattice(const Groups& groups, const TakenSpace& taken);

}  // namespace carom
