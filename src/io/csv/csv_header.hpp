#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "carom/result.hpp"
#include "io/lines.hpp"

namespace carom {

enum class Column : std::uint8_t {
  id,
  x,
  y,
  vx,
  vy,
  radius,
  mass,
  wx,
  wy,
  wz,
  angle,
  z,
  vz,
  color,
  kind,
  note,
  unnamed
};

/// The names are in the order of `Column`.
inline constexpr std::array<std::string_view, 15> column_names{"id", "x",  "y",     "vx", "vy", "radius", "mass", "wx",
                                                               "wy", "wz", "angle", "z",  "vz", "color",  "kind"};

struct CsvHeader {
  std::string_view line;
  char separator = ',';
  std::vector<Column> columns;  ///< The columns end with the last that has a name.
};

/// Finds the header below any titles, and with it the separator. Leaves `lines` just after it.
Result<CsvHeader> find_csv_header(Lines& lines);

}  // namespace carom
