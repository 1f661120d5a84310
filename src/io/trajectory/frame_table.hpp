#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "carom/scene.hpp"
#include "io/lines.hpp"

// This is what extended XYZ and LAMMPS dumps have in common: a cell, and a table with a row for each disc.
namespace carom {

struct FrameTable {
  Lines rows{""};  ///< Stands just before the first row.
  std::size_t count = 0;
  /// By their names in LAMMPS, and `px`, `py` and `masses` for ASE's. Unknown ones are passed over.
  std::vector<std::string> columns;
  std::optional<Box> box;
  Vec2 origin;  ///< The cell's lower left corner, L.
  Vec2 sides;   ///< The cell's sides, L, which are known even where it is no box.
};

/// Splits at blanks, and at any of `also`.
[[nodiscard]] std::vector<std::string_view> words_of(std::string_view text, std::string_view also = "");
/// Takes the next line that is not blank, or nothing at the end.
[[nodiscard]] std::string_view take_filled(Lines& lines);
/// Reads exactly `count` numbers from the text.
Result<std::vector<double>> numbers_in(std::string_view text, std::size_t count, std::size_t line);

/// Takes the line that gives the number of discs.
Result<std::size_t> take_disc_count(Lines& lines);
/// Moves past a frame's rows. Fails if the file ends sooner.
Result<void> skip_rows(Lines& lines, std::size_t count);
/// Takes the sides from a cell's first two edge vectors. Fails unless they lie along x and y.
Result<void> set_sides(FrameTable& table, std::span<const double> a, std::span<const double> b, std::size_t line);

/// Reads the discs in the order of their ids, with the box's corner moved to (0, 0).
Result<Scene> scene_of(FrameTable table);

}  // namespace carom
