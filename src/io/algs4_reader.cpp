#include "io/algs4_reader.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "io/csv/csv_cells.hpp"
#include "io/lines.hpp"
#include "io/listed_discs.hpp"
#include "io/table_numbers.hpp"

namespace carom {
namespace {

constexpr std::array<std::string_view, 9> algs4_fields{"x", "y", "vx", "vy", "radius", "mass", "red", "green", "blue"};
constexpr std::size_t first_channel = 6;
constexpr std::string_view algs4_start =
    "an algs4 file starts with the number of discs, alone on a line (a table with a header must be named .csv)";

bool is_whole_number(std::string_view text) { return text.find_first_not_of("0123456789") == std::string_view::npos; }

bool starts_with_number(std::string_view line) {
  const std::string_view word = line.substr(0, line.find_first_of(" \t"));
  return !word.empty() && (is_whole_number(word) || TableNumbers().read(word, 1));
}

/// Finds the number of discs, passing over blank lines and titles.
Result<std::size_t> read_disc_count(Lines& lines) {
  while (!lines.done()) {
    const std::string_view line = trimmed(lines.take());
    if (!starts_with_number(line)) continue;
    if (!is_whole_number(line)) return error_on_line(lines.number(), algs4_start);
    const double stated = TableNumbers().read(line, 1).value_or(max_magnitude);
    const auto count = static_cast<std::size_t>(std::min<double>(stated, max_discs + 1));
    if (const Result<void> room = check_disc_count(count); !room) {
      return error_on_line(lines.number(), room.error().message);
    }
    return count;
  }
  return invalid({algs4_start});
}

Result<void> read_algs4_disc(const std::vector<std::string_view>& words, std::size_t line, TableNumbers& numbers,
                             Scene& scene) {
  if (words.size() != algs4_fields.size()) {
    return invalid({"a disc needs 9 numbers, x y vx vy radius mass red green blue, but this line has ",
                    std::to_string(words.size())});
  }
  std::array<double, algs4_fields.size()> values{};
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::optional<double> value = numbers.read(words[i], line);
    if (!value) return invalid({algs4_fields[i], ": must be a number, but is ", in_quotes(words[i])});
    if (i >= first_channel && (*value < 0 || *value > 255 || *value != std::floor(*value))) {
      return invalid({algs4_fields[i], ": must be a whole number from 0 to 255, but is ", in_quotes(words[i])});
    }
    values[i] = *value;
  }
  const Disc disc{values[0], values[1], values[2], values[3], values[4], values[5]};
  if (Result<void> valid = validate(disc); !valid) return valid;
  const auto channel = [&](std::size_t i) { return static_cast<std::uint8_t>(values[first_channel + i]); };
  return list_disc(scene, disc, Color{channel(0), channel(1), channel(2)});
}

/// The files were made for a white background, but some have white discs. This picks the background that hides the
/// fewest.
Color background_for(const std::vector<std::optional<Color>>& colors) {
  const auto hidden_by = [&](Color background) {
    return std::ranges::count_if(colors, [&](const std::optional<Color>& listed) {
      const Color color = listed.value_or(Color{});
      const int red = color.red - background.red;
      const int green = color.green - background.green;
      const int blue = color.blue - background.blue;
      return (red * red) + (green * green) + (blue * blue) < 100 * 100;
    });
  };
  return std::ranges::min({Color{255, 255, 255}, Style{}.background, Color{140, 146, 156}}, {}, hidden_by);
}

}  // namespace

Result<Scene> parse_algs4(std::string_view text) {
  Lines lines(text);
  const Result<std::size_t> count = read_disc_count(lines);
  if (!count) return count.error();
  const std::string promise =
      concatenate({"line ", std::to_string(lines.number()), " gives the number of discs as ", std::to_string(*count)});
  Scene scene{.box = Box{}};
  TableNumbers numbers;
  std::vector<std::string_view> words;
  while (!lines.done()) {
    const std::string_view line = trimmed(lines.take());
    if (line.empty() || line.starts_with('#')) continue;
    if (scene.discs.size() == *count) {
      if (starts_with_number(line)) return error_on_line(lines.number(), "one disc too many: " + promise);
      continue;  // Notes may follow the discs.
    }
    Result<void> row = split_cells(line, ' ', words);
    if (row) row = read_algs4_disc(words, lines.number(), numbers, scene);
    if (!row) return error_on_line(lines.number(), row.error().message);
  }
  if (scene.discs.size() < *count) return invalid({promise, ", but the file has ", std::to_string(scene.discs.size())});
  if (const Result<void> verdict = numbers.verdict('.'); !verdict) return verdict.error();
  scene.style.background = background_for(scene.style.disc_colors);
  return scene;
}

}  // namespace carom
