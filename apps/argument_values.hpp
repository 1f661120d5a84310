#pragma once

#include <cstdint>
#include <string_view>

#include "carom/result.hpp"
#include "carom/scene.hpp"
#include "render_command.hpp"

// The values of options. An error's message follows the option's name.
namespace carom::cli {

/// Reads the value of a flag, as in `--json=false`.
Result<bool> parse_truth(std::string_view text);
Result<double> parse_not_negative(std::string_view text);
Result<double> parse_positive(std::string_view text);
/// A time, or `rest`, which gives `at_rest`.
Result<double> parse_time(std::string_view text);
/// From 0 to `most`, in digits or as `1e6`.
Result<std::uint64_t> parse_whole(std::string_view text, std::uint64_t most);
/// `7` or `5:10`.
Result<Range> parse_range(std::string_view text);
/// `10x7.5`.
Result<Vec2> parse_box(std::string_view text);
/// `1920x1080`.
Result<PixelSize> parse_pixel_size(std::string_view text);
/// `speed`, a colour, or several colours with commas between them.
Result<Paint> parse_palette(std::string_view text);

}  // namespace carom::cli
