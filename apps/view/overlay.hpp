#pragma once

#include <string>
#include <string_view>

#include "render/draw_list.hpp"

// These draw what the window shows besides the scene. `density` is in pixels per point.
namespace carom::cli {

/// The height is in pixels.
[[nodiscard]] int status_bar_height(double density);

/// Draws two lines of text along the bottom of the list's picture.
void draw_status_bar(DrawList& list, double density, const std::string& first, const std::string& second);
/// Draws a message along the top, in as many lines as it needs.
void draw_notice(DrawList& list, double density, std::string_view text);
void draw_help(DrawList& list, double density);

}  // namespace carom::cli
