#pragma once

#include <vector>

#include "carom/world.hpp"

namespace carom {

/// The last step of `World::create`: a world with the scene's box, obstacles and laws, and with `discs` in place of
/// its `discs` and `fill`. Trusts that every number is in range, and that the fills come last and
/// overlap nothing; checks only that the other discs fit.
Result<World> make_world(const Scene& scene, std::vector<Disc> discs);

}  // namespace carom
