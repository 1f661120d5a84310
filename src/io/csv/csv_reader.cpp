#include "io/csv/csv_reader.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "io/csv/csv_cells.hpp"
#include "io/csv/csv_header.hpp"
#include "io/kind_cells.hpp"
#include "io/listed_discs.hpp"
#include "io/table_numbers.hpp"
#include "scene/color.hpp"

namespace carom {
namespace {

/// Reads the rows under a header.
class DiscTable {
 public:
  DiscTable(CsvHeader header, const Disc& usual) : header_(std::move(header)), usual_(usual) {}

  Result<void> read_row(Lines& lines, std::size_t line_number) {
    const std::string_view line = lines.take();
    // "#ff8800" and a spreadsheet's "#REF!" are not comments.
    if (line.starts_with("# ") || line == "#" || line == header_.line) return {};
    if (Result<void> split = split_cells(line, header_.separator, cells_, &lines); !split) return split;
    if (std::ranges::all_of(cells_, &std::string_view::empty)) return {};
    if (Result<void> width = check_width(); !width) return width;

    line_ = line_number;
    disc_ = usual_;
    spin_ = {};
    angle_ = 0;
    color_.reset();
    kind_.clear();
    for (std::size_t i = 0; i < std::min(cells_.size(), header_.columns.size()); ++i) {
      if (Result<void> cell = read_cell(i); !cell) return cell;
    }
    if (Result<void> valid = validate(disc_); !valid) return valid;
    return list_disc(scene_, disc_, color_, spin_, angle_, kind_);
  }

  Result<Scene> finish() && {
    const Result<void> verdict = numbers_.verdict(header_.separator == ';' ? ',' : '.');
    if (!verdict) return verdict.error();
    if (std::ranges::is_sorted(ids_)) return std::move(scene_);
    return in_id_order();
  }

 private:
  [[nodiscard]] Result<void> check_width() const {
    const std::size_t named = header_.columns.size();
    std::size_t needed = named;
    while (header_.columns[needed - 1] >= Column::color) --needed;
    std::size_t used = cells_.size();
    while (used > named && cells_[used - 1].empty()) --used;
    if (used >= needed && used <= named) return {};
    const bool split_numbers = used > named && header_.separator == ',';
    return invalid({"has ", std::to_string(used), used == 1 ? " cell" : " cells", ", but the header has ",
                    std::to_string(named), split_numbers ? "; a number with a comma in it needs quotes" : ""});
  }

  Result<void> read_cell(std::size_t index) {
    const std::string_view cell = cells_[index];
    switch (header_.columns[index]) {
      case Column::id: return read_id(cell);
      case Column::x: return read_number("x", cell, disc_.x);
      case Column::y: return read_number("y", cell, disc_.y);
      case Column::vx: return read_number("vx", cell, disc_.vx);
      case Column::vy: return read_number("vy", cell, disc_.vy);
      case Column::radius: return read_number("radius", cell, disc_.radius);
      case Column::mass: return read_number("mass", cell, disc_.mass);
      case Column::wx: return read_number("wx", cell, spin_.x);
      case Column::wy: return read_number("wy", cell, spin_.y);
      case Column::wz: return read_number("wz", cell, spin_.z);
      case Column::angle: return read_number("angle", cell, angle_);
      case Column::z: return read_depth("z", cell, plane_, "differs from the first row's");
      case Column::vz: return read_depth("vz", cell, speed_across_plane_, "is not 0");
      case Column::color: return read_color(cell);
      case Column::kind: kind_ = kind_in_csv_cell(cell); return {};
      case Column::note: return read_label(cell);
      case Column::unnamed: break;
    }
    // pandas and R number the rows in a first column with no name.
    if (cell.empty() || (index == 0 && cell.find_first_not_of("0123456789") == std::string_view::npos)) return {};
    return invalid({"column ", std::to_string(index + 1), " holds ", in_quotes(cell), ", but has no name"});
  }

  Result<void> read_number(std::string_view name, std::string_view cell, double& target) {
    if (cell.empty()) return invalid({name, ": the cell is empty"});
    const std::optional<double> number = numbers_.read(cell, line_);
    if (!number) return invalid({name, ": must be a number, but is ", in_quotes(cell)});
    target = *number;
    return {};
  }

  /// Reads a column of the third dimension, which must hold one value throughout.
  Result<void> read_depth(std::string_view name, std::string_view cell, std::optional<double>& expected,
                          std::string_view fault) {
    double value = 0;
    if (Result<void> read = read_number(name, cell, value); !read) return read;
    if (!expected) expected = value;
    if (value == *expected) return {};
    return invalid({name, ": ", in_quotes(cell), " ", fault, ", but discs lie in one plane"});
  }

  Result<void> read_color(std::string_view cell) {
    color_ = parse_color(cell);
    if (color_ || cell.empty()) return {};
    return invalid({"color: must be ", color_forms, ", but is ", in_quotes(cell)});
  }

  static Result<void> read_label(std::string_view cell) {
    const std::string word = lower_case(cell);
    if (word != "total" && word != "totals" && word != "sum") return {};
    return invalid({in_quotes(cell), " marks a row of totals, which is not a disc; remove it"});
  }

  /// Ids are all numbers, or all labels.
  Result<void> read_id(std::string_view cell) {
    if (Result<void> label = read_label(cell); !label) return label;
    const std::optional<double> id = numbers_.read(cell, line_);
    if (!scene_.discs.empty() && id.has_value() == ids_.empty()) {
      return invalid(
          {"id: ", in_quotes(cell), id ? " is a number, unlike" : " is not a number, unlike", " those above"});
    }
    if (id) ids_.push_back(*id);
    return {};
  }

  /// Undoes a spreadsheet's sorting.
  Scene in_id_order() {
    std::vector<DiscId> rows(ids_.size());
    std::iota(rows.begin(), rows.end(), 0);
    std::ranges::stable_sort(rows, {}, [&](DiscId row) { return ids_[row]; });
    Scene sorted;
    for (const DiscId row : rows) {
      const auto item_of = [row]<class Item>(const std::vector<Item>& list) {
        return row < list.size() ? list[row] : Item{};
      };
      std::ignore = list_disc(sorted, scene_.discs[row], item_of(scene_.style.disc_colors), item_of(scene_.spins),
                              item_of(scene_.angles), item_of(scene_.kinds));
    }
    return sorted;
  }

  CsvHeader header_;
  Disc usual_;
  TableNumbers numbers_;
  Scene scene_;
  std::vector<double> ids_;
  std::optional<double> plane_;
  std::optional<double> speed_across_plane_ = 0;

  // These hold the row that is being read.
  std::vector<std::string_view> cells_;
  std::size_t line_ = 0;
  Disc disc_;
  Spin spin_;
  double angle_ = 0;
  std::optional<Color> color_;
  std::string kind_;
};

}  // namespace

Result<Scene> parse_discs_csv(std::string_view text, const Disc& usual) {
  Lines lines(text);
  Result<CsvHeader> header = find_csv_header(lines);
  if (!header) return header.error();
  DiscTable table(std::move(*header), usual);
  while (!lines.done()) {
    const std::size_t line_number = lines.number() + 1;
    const Result<void> row = table.read_row(lines, line_number);
    if (!row) return error_on_line(line_number, row.error().message);
  }
  return std::move(table).finish();
}

}  // namespace carom
