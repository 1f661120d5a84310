#include "scene/color.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "text/text.hpp"

namespace carom {
namespace {

struct NamedColor {
  std::string_view name;
  Color color;
};

constexpr std::array<NamedColor, 21> named_colors{{
    {"aqua", {0, 255, 255}},       {"black", {0, 0, 0}},       {"blue", {0, 0, 255}},      {"cyan", {0, 255, 255}},
    {"fuchsia", {255, 0, 255}},    {"gray", {128, 128, 128}},  {"green", {0, 128, 0}},     {"grey", {128, 128, 128}},
    {"lime", {0, 255, 0}},         {"magenta", {255, 0, 255}}, {"maroon", {128, 0, 0}},    {"navy", {0, 0, 128}},
    {"olive", {128, 128, 0}},      {"orange", {255, 165, 0}},  {"purple", {128, 0, 128}},  {"red", {255, 0, 0}},
    {"silver", {192, 192, 192}},   {"teal", {0, 128, 128}},    {"white", {255, 255, 255}}, {"yellow", {255, 255, 0}},
    {"transparent", {0, 0, 0, 0}},
}};

std::optional<Color> parse_hex(std::string_view digits) {
  const std::size_t width = digits.size() <= 4 ? 1 : 2;
  if (digits.size() != 3 * width && digits.size() != 4 * width) return std::nullopt;
  std::array<std::uint8_t, 4> channels{0, 0, 0, 255};
  for (std::size_t i = 0; i * width < digits.size(); ++i) {
    const char* first = &digits[i * width];
    if (std::from_chars(first, first + width, channels[i], 16).ptr != first + width) return std::nullopt;
    if (width == 1) channels[i] *= 0x11;
  }
  return Color{channels[0], channels[1], channels[2], channels[3]};
}

}  // namespace

std::optional<Color> parse_color(std::string_view text) {
  if (text.starts_with('#')) return parse_hex(text.substr(1));
  const std::string name = lower_case(text);
  for (const NamedColor& named : named_colors) {
    if (named.name == name) return named.color;
  }
  return std::nullopt;
}

std::optional<Paint> parse_paint(std::string_view text) {
  if (lower_case(text) == "speed") return Paint{.by_speed = true};
  if (const std::optional<Color> color = parse_color(text)) return Paint{.palette = {*color}};
  return std::nullopt;
}

std::vector<std::string_view> color_names() {
  std::vector<std::string_view> names(named_colors.size());
  std::ranges::transform(named_colors, names.begin(), &NamedColor::name);
  return names;
}

std::string format_color(Color color) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text = "#";
  for (const unsigned channel : {color.red, color.green, color.blue, color.alpha}) {
    (text += digits[channel / 16]) += digits[channel % 16];
  }
  if (color.alpha == 255) text.resize(7);
  return text;
}

}  // namespace carom
