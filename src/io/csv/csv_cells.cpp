#include "io/csv/csv_cells.hpp"

#include <string>

#include "io/lines.hpp"
#include "text/text.hpp"

namespace carom {
namespace {

/// Returns the index of the quote that closes the one at `opening`. A doubled quote is part of the text.
std::size_t closing_quote(std::string_view line, std::size_t opening) {
  std::size_t quote = line.find('"', opening + 1);
  while (quote != std::string_view::npos && line.substr(quote).starts_with("\"\"")) quote = line.find('"', quote + 2);
  return quote;
}

std::string_view unquoted(std::string_view cell) {
  cell = trimmed(cell);
  if (cell.size() < 2 || cell.front() != '"' || cell.back() != '"') return cell;
  return trimmed(cell.substr(1, cell.size() - 2));
}

}  // namespace

Result<void> split_cells(std::string_view line, char separator, std::vector<std::string_view>& cells) {
  cells.clear();
  const bool by_blanks = separator == ' ';
  while (cells.size() < max_columns) {
    if (by_blanks) line = trimmed(line);
    std::size_t start = line.find_first_not_of(' ');
    if (start != std::string_view::npos && line[start] == '"') {
      start = closing_quote(line, start);
      if (start == std::string_view::npos) return invalid({"a quote is not closed"});
    }
    const std::size_t end = by_blanks ? line.find_first_of(" \t", start) : line.find(separator, start);
    cells.push_back(unquoted(line.substr(0, end)));
    if (end == std::string_view::npos) return {};
    line.remove_prefix(end + 1);
  }
  return invalid({"more than ", std::to_string(max_columns), " columns"});
}

}  // namespace carom
