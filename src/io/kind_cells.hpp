#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "carom/world.hpp"

// A kind is the user's text, so each form of table has a way to keep it one cell, and text.
namespace carom {

/// Quotes a kind as CSV does, and puts an apostrophe before one that a spreadsheet would take for a formula.
[[nodiscard]] std::string csv_cell_of(std::string_view kind);
/// Undoes that, for a cell that has lost its outer quotes.
[[nodiscard]] std::string kind_in_csv_cell(std::string_view cell);

/// Writes a kind without blanks or quotes, as a URL would. No kind is "-".
[[nodiscard]] std::string word_of(std::string_view kind);
[[nodiscard]] std::string kind_in_word(std::string_view word);

/// Returns `spell` of each of a world's `kind_names`, or nothing while the world names no kind.
[[nodiscard]] std::vector<std::string> spell_kinds(const World& world, std::string (*spell)(std::string_view));

}  // namespace carom
