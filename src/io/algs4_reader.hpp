#pragma once

#include <string_view>

#include "carom/result.hpp"
#include "carom/scene.hpp"

namespace carom {

/// Reads the input of Sedgewick and Wayne's `CollisionSystem`: a count, then `x y vx vy radius mass red green blue`
/// for each disc, in a walled unit square. An error names the line and the cause.
Result<Scene> parse_algs4(std::string_view text);

}  // namespace carom
