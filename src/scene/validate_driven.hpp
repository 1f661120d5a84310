#pragma once

#include "carom/result.hpp"
#include "carom/scene.hpp"

namespace carom {

/// Checks the obstacles, kinds, rules, heat, growth and drag of a scene whose single keys are in range.
Result<void> check_driven(const Scene& scene);

}  // namespace carom
