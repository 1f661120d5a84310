#pragma once

#include "scene/fill/group.hpp"

namespace carom {

/// Reorders a large placed group in rows from the bottom, so that neighbours in space are neighbours in memory.
/// A small group fits in the cache anyway, and keeps ids that say nothing of place.
void sort_spatially(const Group& group);

}  // namespace carom
