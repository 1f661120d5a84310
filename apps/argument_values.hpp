#pragma once

#include <cstdint>
#include <string_view>

#include "carom/result.hpp"
#include "carom/scene.hpp"
#include "render_command.hpp"

// These read the values of options. An error's message follows the option's name.
namespace carom::cli {

/// Reads the value of a flag, as in `--json=false`.
Result<bool> parse_truth(std::string_view text);
Result<double> parse_not_negative(std::string_view text);
Result<double> parse_positive(std::string_view text);
/// Reads a time, or `rest`, which gives `at_rest`.
Result<double> parse_time(std::string_view text);
/// Reads a whole number from 0 to `most`, in digits or as `1e6`.
Result<std::uint64_t> parse_whole(std::string_view text, std::uint64_t most);
/// Reads one number or a range, as in `7` or `5:10`.
Result<Range> parse_range(std::string_view text);
/// Reads a width and a height, as in `10x7.5`.
Result<Vec2> parse_box(std::string_view text);
/// Reads a size in pixels, as in `1920x1080`.
Result<PixelSize> parse_pixel_size(std::string_view text);
/// Reads `speed`, a colour, or several colours with commas between them.
Result<Paint> parse_palette(std::string_view text);

}  // namespace carom::cli
