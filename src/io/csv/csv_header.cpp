#include "io/csv/csv_header.hpp"

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "io/csv/csv_cells.hpp"
#include "io/table_numbers.hpp"
#include "text/text.hpp"

namespace carom {
namespace {

constexpr std::size_t max_title_lines = 100;

/// Columns with these names cannot bear on the motion. Any other might be a misspelt one that does.
constexpr std::array<std::string_view, 9> note_headings{"name",    "label",    "description", "note",   "notes",
                                                        "comment", "comments", "remark",      "remarks"};

std::optional<Column> column_called(std::string_view heading) {
  if (heading.empty()) return Column::unnamed;
  std::string name = lower_case(heading);
  // "V_x" is vx, and NumPy starts its header with "# ".
  std::erase_if(name, [](char byte) { return byte == ' ' || byte == '_' || byte == '-' || byte == '#'; });
  if (name == "r") return Column::radius;
  if (name == "m") return Column::mass;
  if (name == "colour") return Column::color;
  if (std::ranges::find(note_headings, name) != note_headings.end()) return Column::note;
  const auto* found = std::ranges::find(column_names, name);
  if (found == column_names.end()) return std::nullopt;
  return static_cast<Column>(found - column_names.begin());
}

std::string_view without_unit(std::string_view heading) {
  return trimmed(heading.substr(0, heading.find_first_of("([")));
}

std::size_t known_headings(std::span<const std::string_view> cells) {
  return std::ranges::count_if(cells, [](std::string_view cell) {
    return column_called(without_unit(cell)).value_or(Column::unnamed) < Column::note;
  });
}

Error unknown_column(std::string_view heading) {
  const std::string_view before_unit = without_unit(heading);
  if (!before_unit.empty() && column_called(before_unit)) {
    return invalid({"unknown column ", in_quotes(heading), "; units are not converted, so give all columns the same ",
                    "ones and call it ", in_quotes(before_unit)});
  }
  return invalid({"unknown column ", in_quotes(heading), suggestion(heading, column_names),
                  nearest_word(heading, column_names).empty() ? R"(; call it "note" to have it ignored)" : ""});
}

Result<std::vector<Column>> columns_of(std::span<const std::string_view> headings) {
  std::vector<Column> columns;
  const auto has = [&](Column column) { return std::ranges::find(columns, column) != columns.end(); };
  for (const std::string_view heading : headings) {
    const std::optional<Column> column = column_called(heading);
    if (!column) return unknown_column(heading);
    if (*column < Column::note && has(*column)) {
      return invalid({"two columns give ", column_names[static_cast<std::size_t>(*column)]});
    }
    columns.push_back(*column);
  }
  if (!has(Column::x) || !has(Column::y)) return invalid({"the header has no column ", has(Column::x) ? "y" : "x"});
  while (columns.back() == Column::unnamed) columns.pop_back();
  return columns;
}

/// Tells whether the line is a row of data rather than a title.
bool is_row_of_numbers(std::string_view line, const CsvHeader& header) {
  std::vector<std::string_view> cells;
  if (!split_cells(line, header.separator, cells) || cells.size() < header.columns.size()) return false;
  TableNumbers numbers;
  for (std::size_t i = 0; i < header.columns.size(); ++i) {
    const bool needed = header.columns[i] == Column::x || header.columns[i] == Column::y;
    if (needed && !numbers.read(cells[i], 1)) return false;
  }
  return true;
}

/// Refuses to pass over discs as if they were titles.
Result<CsvHeader> unless_rows_come_first(CsvHeader header, Lines lines, std::size_t header_line) {
  while (lines.number() + 1 < header_line) {
    if (is_row_of_numbers(lines.take(), header)) {
      return error_on_line(lines.number(),
                           "a row of numbers comes before the header, which is on line " + std::to_string(header_line));
    }
  }
  return header;
}

}  // namespace

Result<CsvHeader> find_csv_header(Lines& lines) {
  const Lines start = lines;
  std::string separators = ",;\t| ";
  Error likeliest = invalid({"no header: the first row must name the columns, as in x,y,vx,vy,radius,mass"});
  std::size_t most_known = 1;  // A title may well hold one of the names.
  std::vector<std::string_view> cells;
  for (std::size_t titles = 0; !lines.done() && titles <= max_title_lines;) {
    const std::string_view line = lines.take();
    if (line.find_first_not_of(",;\t ") == std::string_view::npos) continue;
    ++titles;
    if (line.size() == 5 && lower_case(line).starts_with("sep=")) separators = line.substr(4);
    for (const char separator : separators) {
      const Result<void> split = split_cells(line.substr(line.starts_with("# ") ? 2 : 0), separator, cells);
      if (!split && cells.size() == max_columns) return error_on_line(lines.number(), split.error().message);
      if (!split) continue;
      Result<std::vector<Column>> columns = columns_of(cells);
      if (columns) return unless_rows_come_first({line, separator, std::move(*columns)}, start, lines.number());
      if (const std::size_t known = known_headings(cells); known > most_known) {
        most_known = known;
        likeliest = error_on_line(lines.number(), columns.error().message);
      }
    }
  }
  if (lines.done() || most_known > 1) return likeliest;
  return invalid(
      {likeliest.message, "; at most ", std::to_string(max_title_lines), " rows may stand above the header"});
}

}  // namespace carom
