#pragma once

#include "carom/cloth.hpp"
#include "carom/result.hpp"
#include "core/base/direction.hpp"

namespace carom::core {

/// An error names the field.
Result<void> check_strike(const Strike& strike);

struct Launch {
  Vec2 velocity;
  Spin spin;
};

/// An elastic blow by a level cue whose tip does not slip. `mass_ratio` is the ball's mass over the cue's.
Launch launch_by(const Strike& strike, double radius, double mass_ratio);

}  // namespace carom::core
