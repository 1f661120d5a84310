#include "view/overlay.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "view/input.hpp"
#include "view/stroke_font.hpp"

namespace carom::cli {
namespace {

constexpr Color bar_color{8, 10, 15};
constexpr Color panel_color{8, 10, 15, 228};
constexpr Color text_color{232, 237, 245};
constexpr Color quiet_color{160, 174, 194};
constexpr Color key_color{255, 209, 102};

// These lengths are in points.
constexpr double line_height = 20;
constexpr double padding = 10;

void add_rectangle(DrawList& list, Vec2 corner, Vec2 size, Color color) {
  const auto middle = static_cast<float>(corner.y + size.y / 2);
  list.over.push_back({static_cast<float>(corner.x), middle, static_cast<float>(corner.x + size.x), middle,
                       static_cast<float>(size.y), color});
}

/// Gives the size in points of so much text, with its padding.
Vec2 panel_size(std::size_t columns, std::size_t lines) {
  return {static_cast<double>(columns) * letter_advance + 2 * padding,
          static_cast<double>(lines - 1) * line_height + capital_height + 2 * padding};
}

/// A panel sets letters in columns and lines.
struct Panel {
  Vec2 corner;
  double scale = 1;

  void write(DrawList& list, std::size_t column, std::size_t line, std::string_view text, Color color) const {
    const Vec2 end = panel_size(column, line + 1);
    draw_text(list.over, text, {corner.x + scale * (end.x - padding), corner.y + scale * (end.y - padding)}, scale,
              color);
  }
};

std::vector<std::string_view> wrap(std::string_view text, std::size_t columns) {
  std::vector<std::string_view> lines;
  while (text.size() > columns) {
    const std::size_t space = text.rfind(' ', columns);
    const std::size_t length = space == std::string_view::npos ? columns : space + 1;
    lines.push_back(text.substr(0, length));
    text.remove_prefix(length);
  }
  lines.push_back(text);
  return lines;
}

}  // namespace

int status_bar_height(double density) { return static_cast<int>(std::lround(density * panel_size(0, 2).y)); }

void draw_status_bar(DrawList& list, double density, const std::string& first, const std::string& second) {
  const double width = list.width;
  const double height = status_bar_height(density);
  // A fixed least width keeps the text from changing size as the numbers do.
  const double needed = panel_size(std::max({first.size(), second.size(), std::size_t{72}}), 2).x;
  const Panel bar{{0, list.height - height}, std::min(density, width / needed)};
  add_rectangle(list, bar.corner, {width, height}, bar_color);
  bar.write(list, 0, 0, first, text_color);
  bar.write(list, 0, 1, second, quiet_color);
}

void draw_notice(DrawList& list, double density, std::string_view text) {
  const double columns = std::max(8.0, (list.width / density - 2 * padding) / letter_advance);
  const std::vector<std::string_view> lines = wrap(text, static_cast<std::size_t>(columns));
  const Vec2 size = panel_size(std::ranges::max(lines, {}, &std::string_view::size).size(), lines.size());
  const Panel notice{{std::floor((list.width - density * size.x) / 2), 0}, density};
  add_rectangle(list, notice.corner, {density * size.x, density * size.y}, panel_color);
  for (std::size_t line = 0; line < lines.size(); ++line) notice.write(list, 0, line, lines[line], text_color);
}

void draw_help(DrawList& list, double density) {
  std::size_t indent = 0;
  std::size_t longest = 0;
  for (const HelpRow& row : help_rows) {
    indent = std::max(indent, row.keys.size() + 3);
    longest = std::max(longest, row.effect.size());
  }
  const Vec2 size = panel_size(indent + longest, help_rows.size());
  const double room = std::max(1, list.height - status_bar_height(density));
  const double scale = std::min({density, list.width / size.x, room / size.y});
  const Panel help{{std::floor((list.width - scale * size.x) / 2), std::floor((room - scale * size.y) / 2)}, scale};
  add_rectangle(list, help.corner, {scale * size.x, scale * size.y}, panel_color);
  for (std::size_t line = 0; line < help_rows.size(); ++line) {
    help.write(list, 0, line, help_rows[line].keys, key_color);
    help.write(list, indent, line, help_rows[line].effect, text_color);
  }
}

}  // namespace carom::cli
