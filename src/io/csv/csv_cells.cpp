#include "io/csv/csv_cells.hpp"

#include <string>

#include "text/text.hpp"

namespace carom {
namespace {

/// Returns the index of the first quote from `start` on that closes a cell. A doubled quote is part of the text.
std::size_t closing_quote(std::string_view line, std::size_t start) {
  std::size_t quote = line.find('"', start);
  while (quote != std::string_view::npos && line.substr(quote).starts_with("\"\"")) quote = line.find('"', quote + 2);
  return quote;
}

/// Lengthens `line` until it holds the end of the quoted cell that it leaves open, and returns that quote's index.
Result<std::size_t> run_on(std::string_view& line, char separator, Lines* more) {
  while (more != nullptr && !more->done()) {
    const std::size_t searched = line.size();
    line = {line.begin(), more->take().end()};
    const std::size_t quote = closing_quote(line, searched);
    if (quote == std::string_view::npos) continue;
    // A quote in the middle of a cell is more likely the start of another, below one that was never closed.
    const std::string_view after = line.substr(quote + 1);
    if (separator == ' ' || trimmed(after.substr(0, after.find(separator))).empty()) return quote;
    break;
  }
  return invalid({"a quote is not closed"});
}

std::string_view unquoted(std::string_view cell) {
  cell = trimmed(cell);
  if (cell.size() < 2 || cell.front() != '"' || cell.back() != '"') return cell;
  return trimmed(cell.substr(1, cell.size() - 2));
}

}  // namespace

Result<void> split_cells(std::string_view line, char separator, std::vector<std::string_view>& cells, Lines* more) {
  cells.clear();
  const bool by_blanks = separator == ' ';
  while (cells.size() < max_columns) {
    if (by_blanks) line = trimmed(line);
    std::size_t start = line.find_first_not_of(' ');
    if (start != std::string_view::npos && line[start] == '"') {
      start = closing_quote(line, start + 1);
      const Result<std::size_t> end = start == std::string_view::npos ? run_on(line, separator, more) : start;
      if (!end) return end.error();
      start = *end;
    }
    const std::size_t end = by_blanks ? line.find_first_of(" \t", start) : line.find(separator, start);
    cells.push_back(unquoted(line.substr(0, end)));
    if (end == std::string_view::npos) return {};
    line.remove_prefix(end + 1);
  }
  return invalid({"has more than ", std::to_string(max_columns), " columns"});
}

}  // namespace carom
