#include <algorithm>
#include <array>
#include <utility>

#include "io/trajectory/frame_table.hpp"
#include "io/trajectory/trajectory_readers.hpp"

namespace carom {
namespace {

/// The words after `ITEM: BOX BOUNDS` say which of three layouts its lines have: `lo hi`, the same with a tilt, or an
/// edge vector with a coordinate of the origin.
Result<void> read_cell(const std::vector<std::string_view>& words, Lines& lines, FrameTable& table) {
  const std::size_t line = lines.number();
  const bool edges = std::ranges::count(words, "abc") > 0;
  const bool tilts = std::ranges::count(words, "xy") > 0;
  std::array<std::vector<double>, 3> rows;
  for (std::vector<double>& row : rows) {
    const std::string_view text = take_filled(lines);
    Result<std::vector<double>> numbers = numbers_in(text, edges ? 4 : tilts ? 3 : 2, lines.number());
    if (!numbers) return numbers.error();
    row = std::move(*numbers);
  }
  const auto& [x, y, z] = rows;
  table.origin = edges ? Vec2{x[3], y[3]} : Vec2{x[0], y[0]};
  if (edges) return set_sides(table, x, y, line);
  const double tilt = tilts ? std::abs(x[2]) + std::abs(y[2]) + std::abs(z[2]) : 0;
  return set_sides(table, std::array{x[1] - x[0], 0.0, 0.0}, std::array{tilt, y[1] - y[0], 0.0}, line);
}

/// `pp` is periodic and `ff` a pair of walls. `s` and `m` are sides that follow the atoms, so they are no sides at all.
Result<void> read_boundaries(const std::vector<std::string_view>& words, std::size_t line, FrameTable& table) {
  std::vector<std::string_view> flags;
  for (const std::string_view word : words) {
    if (word.size() == 2 && word.find_first_not_of("pfsm") == std::string_view::npos) flags.push_back(word);
  }
  flags.resize(2, "pp");  // Old versions of LAMMPS write none, and are periodic by default.
  const auto open = [](std::string_view flag) { return flag.find_first_of("pf") == std::string_view::npos; };
  const auto closed = [](std::string_view flag) { return flag == "pp" || flag == "ff"; };
  const auto boundary = [](std::string_view flag) { return flag == "pp" ? Boundary::periodic : Boundary::wall; };
  table.box.reset();
  if (std::ranges::all_of(flags, open)) return {};
  if (!std::ranges::all_of(flags, closed)) {
    return error_on_line(line, concatenate({"a box cannot be partly open, as in \"", flags[0], " ", flags[1],
                                            "\"; write pp (periodic) or ff (walls) for x and y, or ss for both"}));
  }
  table.box = Box{table.sides.x, table.sides.y, boundary(flags[0]), boundary(flags[1])};
  return {};
}

/// Reads the items of one frame, up to its rows.
Result<FrameTable> read_frame_head(Lines& lines) {
  FrameTable table;
  bool counted = false;
  bool in_unknown_item = false;
  for (std::string_view text = take_filled(lines); !text.empty(); text = take_filled(lines)) {
    const std::size_t line = lines.number();
    const std::string lower = lower_case(text);
    const std::vector<std::string_view> words = words_of(lower);
    if (words.size() < 2 || words[0] != "item:") {
      if (in_unknown_item) continue;
      return error_on_line(line, "expected \"ITEM:\", as in a LAMMPS dump, not " + in_quotes(text));
    }
    in_unknown_item = false;
    if (words[1] == "number") {
      const Result<std::size_t> count = take_disc_count(lines);
      if (!count) return count.error();
      table.count = *count;
      counted = true;
    } else if (words[1] == "box") {
      if (const Result<void> read = read_cell(words, lines, table); !read) return read.error();
      if (const Result<void> read = read_boundaries(words, line, table); !read) return read.error();
    } else if (words[1] == "atoms") {
      if (!counted) return error_on_line(line, "the frame has no \"ITEM: NUMBER OF ATOMS\"");
      table.columns.assign(words.begin() + 2, words.end());
      table.rows = lines;
      return table;
    } else {
      in_unknown_item = true;
    }
  }
  return error_on_line(lines.number(), "the last frame is cut short: it has no \"ITEM: ATOMS\"");
}

}  // namespace

Result<Scene> parse_dump(std::string_view text) {
  for (Lines lines(text);;) {
    Result<FrameTable> table = read_frame_head(lines);
    if (!table) return table.error();
    if (const Result<void> whole = skip_rows(lines, table->count); !whole) return whole.error();
    if (Lines ahead = lines; take_filled(ahead).empty()) return scene_of(std::move(*table));
  }
}

}  // namespace carom
