#include "io/parse_double.hpp"

#include <fast_float/fast_float.h>

#include <cmath>

namespace carom {

// libc++ has no `std::from_chars` for doubles before version 20.
std::optional<double> parse_double(std::string_view text) {
  double number = 0;
  const char* const start = text.data();
  const char* const end = start + text.size();
  const auto [stop, error] = fast_float::from_chars(start, end, number);
  if (error != std::errc{} || stop != end || !std::isfinite(number)) return std::nullopt;
  return number;
}

}  // namespace carom
