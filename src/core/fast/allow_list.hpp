#pragma once

#include "core/state/system.hpp"

namespace carom::core {

/// Whether tiles can run a system. The laws that they support are named here, and every other law must have its default
/// value, so a new law keeps a scene on the general loop until it is added to this list and tested.
inline bool tiles_support(const System& system) {
  const Laws& laws = system.laws;
  const Laws supported{.restitution = laws.restitution,
                       .wall_restitution = laws.wall_restitution,
                       .rest_speed = laws.rest_speed,
                       .rest_speed_given = laws.rest_speed_given,
                       .allow_overlap = laws.allow_overlap,
                       .least_radius = laws.least_radius};
  return laws == supported;
}

}  // namespace carom::core
