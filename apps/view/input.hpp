#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "carom/geometry.hpp"

// These types describe what the user does, in terms that owe nothing to the window system.
namespace carom::cli {

enum class Action : std::uint8_t {
  point,
  press,
  release,
  add_or_remove,
  zoom_in,
  zoom_out,
  fit,
  pause,
  step,
  faster,
  slower,
  add,
  remove,
  links,
  longer_links,
  shorter_links,
  arrows,
  trails,
  restart,
  save,
  help,
  back,
  quit,
};

struct Input {
  Action action = Action::point;
  Vec2 pixel;          ///< Where the pointer was.
  double seconds = 0;  ///< When, by a clock that all inputs share.
};

struct HelpRow {
  std::string_view keys;
  std::string_view effect;
};

inline constexpr auto help_rows = std::to_array<HelpRow>({
    {"Space", "pause or play"},
    {"N", "step to the next collision"},
    {"+ -  Up Down", "faster, slower"},
    {"Drag a disc", "move it; let go to throw it"},
    {"Right click", "add or remove a disc"},
    {"A  X", "add, remove at the pointer"},
    {"L", "links on or off"},
    {"[ ]  Left Right", "shorter, longer links"},
    {"V  T", "velocity arrows, trails"},
    {"Wheel  I O", "zoom in, out"},
    {"Drag elsewhere", "pan"},
    {"F", "fit the view"},
    {"S", "save the scene to a new file"},
    {"R", "restart"},
    {"H", "show or hide this help"},
    {"Q  Esc", "quit"},
});

}  // namespace carom::cli
