#pragma once

#include "carom/geometry.hpp"

// What a scene needs to be a game of billiards.
namespace carom {

/// Makes the discs solid balls on a level cloth. The first three are coefficients of friction.
struct Cloth {
  double sliding = 0.2;
  double rolling = 0.01;
  double spinning = 0.0127;  ///< Spin about z falls at 5 spinning g / (2 radius).
  double g = 9.81;           ///< L/T².
  bool operator==(const Cloth&) const = default;
};

/// Angular velocity, radians/T, with z up out of the table.
struct Spin {
  double x = 0;
  double y = 0;
  double z = 0;
  bool operator==(const Spin&) const = default;
};

/// Takes away any ball whose centre comes within it.
struct Pocket {
  double x = 0;       ///< L.
  double y = 0;       ///< L.
  double radius = 1;  ///< L.
  bool operator==(const Pocket&) const = default;
};

/// A blow with a level cue.
struct Strike {
  double speed = 0;  ///< Of the cue, L/T.
  double aim = 0;    ///< Degrees anticlockwise from +x.
  Vec2 tip;          ///< Radii right of and above the ball's centre, as the player sees it. Beyond 0.5 is a miscue.
  DiscId ball = 0;
  bool operator==(const Strike&) const = default;
};

}  // namespace carom
