#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "carom/result.hpp"
#include "io/lines.hpp"

namespace carom {

/// A row may have as many columns as a spreadsheet has.
inline constexpr std::size_t max_columns = 16'384;

/// Splits a line into trimmed cells without their quotes. A space as `separator` stands for any run of blanks.
/// If the lines that follow are given as `more`, a quoted cell may run on into them, and takes them.
[[nodiscard]] Result<void> split_cells(std::string_view line, char separator, std::vector<std::string_view>& cells,
                                       Lines* more = nullptr);

}  // namespace carom
