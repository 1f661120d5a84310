#pragma once

#include <vector>

#include "scene/listed_obstacles.hpp"

namespace carom::live {

/// Says which obstacles there are after the scene of `world` changes from `previous` to `next`, in the order of
/// `World::obstacles`. One whose shape and motion the change leaves alone stays as the run has made it: moved, steered
/// or removed. Those that were added during the run follow the scene's own.
[[nodiscard]] std::vector<ListedObstacle> plan_obstacles(const World& world, const Scene& previous, const Scene& next);

}  // namespace carom::live
