#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "carom/billiards.hpp"

namespace carom {

/// One kind of pocket, in metres and degrees.
struct PocketCut {
  double mouth = 0;       ///< Between the points where the noses would meet the facings. Zero for no pocket.
  double angle = 0;       ///< Between nose and facing.
  double jaw_radius = 0;  ///< Rounds that corner.
  double shelf = 0;       ///< From the mouth to the edge of the hole.
  double hole_radius = 0;
};

/// What differs between games, in metres and kilograms.
struct Equipment {
  double ball_radius = 0;
  double ball_mass = 0;
  double cue_mass = 0;
  double sliding = 0;
  double cushion_friction = 0;
  double cushion_height = 0;
  PocketCut corner;
  PocketCut side;
};

struct Table {
  std::string_view name;
  Vec2 bed;  ///< Between the noses.
  Equipment equipment;
};

extern const std::array<std::string_view, 5> table_names;
inline constexpr std::array<std::string_view, 4> game_names{"eight-ball", "nine-ball", "snooker", "carom"};

/// The widest mean gap between racked balls, in metres.
inline constexpr double max_rack_gap = 0.01;

/// From a nose to the wood behind it, metres.
inline constexpr double cushion_width = 0.05;

inline constexpr Color ivory{246, 243, 232};
/// Pictures tell the striped balls by it.
inline constexpr Color eight_ball_color{22, 22, 26};

/// The error suggests a name.
Result<Table> table_named(std::string_view name);

/// Puts the rack's balls, with their colours, in a scene that has none.
Result<void> rack_up(const Table& table, const Rack& rack, Scene& scene);

}  // namespace carom
