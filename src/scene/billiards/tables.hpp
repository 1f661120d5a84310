#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "carom/billiards.hpp"

namespace carom {

/// Describes one kind of pocket, in metres and degrees.
struct PocketCut {
  /// The distance between the points where the noses would meet the facings. Zero means no pocket.
  double mouth = 0;
  double angle = 0;       ///< The angle between a nose and its facing.
  double jaw_radius = 0;  ///< The radius that rounds the corner between nose and facing.
  double shelf = 0;       ///< The distance from the mouth to the edge of the hole.
  double hole_radius = 0;
};

/// Holds what differs between games, in metres and kilograms.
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
  Vec2 bed;  ///< The length and width between the cushions' noses.
  Equipment equipment;
};

extern const std::array<std::string_view, 5> table_names;
inline constexpr std::array<std::string_view, 4> game_names{"eight-ball", "nine-ball", "snooker", "carom"};

/// The widest mean gap between racked balls, in metres.
inline constexpr double max_rack_gap = 0.01;

/// The distance from a cushion's nose to the wood behind it, in metres.
inline constexpr double cushion_width = 0.05;

inline constexpr Color ivory{246, 243, 232};
/// Pictures find the eight ball by this colour, and stripe the balls after it.
inline constexpr Color eight_ball_color{22, 22, 26};

/// Looks up a table. The error suggests the nearest name.
Result<Table> table_named(std::string_view name);

/// Gives the disc that `add` starts from in the bindings: the ball of the scene's table, or else the default one.
[[nodiscard]] Disc usual_disc(const Scene& scene);

/// Puts the rack's balls, with their colours, in a scene that has none.
Result<void> rack_up(const Table& table, const Rack& rack, Scene& scene);

}  // namespace carom
