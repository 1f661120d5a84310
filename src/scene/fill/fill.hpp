#pragma once

#include <vector>

#include "carom/result.hpp"
#include "carom/scene.hpp"

namespace carom {

/// Returns the listed discs of a valid scene, and then those of each fill, placed without overlap.
Result<std::vector<Disc>> place_discs(const Scene& scene);

}  // namespace carom
