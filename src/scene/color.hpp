#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carom/style.hpp"

namespace carom {

/// Says what `parse_color` takes, worded to follow "must be" in a message.
inline constexpr std::string_view color_forms = R"(a colour such as "#ff8800", "#f80", "#ff880080" or "orange")";

/// Reads `#rgb`, `#rgba`, `#rrggbb`, `#rrggbbaa` or a basic CSS name, in any letter case.
[[nodiscard]] std::optional<Color> parse_color(std::string_view text);

/// Reads a colour, or the word "speed".
[[nodiscard]] std::optional<Paint> parse_paint(std::string_view text);

/// Returns the CSS names that `parse_color` knows.
[[nodiscard]] std::vector<std::string_view> color_names();

/// Writes `#rrggbb`, or `#rrggbbaa` if the colour is not opaque.
[[nodiscard]] std::string format_color(Color color);

}  // namespace carom
