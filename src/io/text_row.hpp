#pragma once

#include <array>
#include <charconv>
#include <string>
#include <string_view>
#include <type_traits>

#include "carom/geometry.hpp"

// These write rows of words and numbers. Numbers are the shortest that read back to the same bits.
namespace carom {

inline void append_cell(std::string& text, char separator, std::string_view word) { (text += word) += separator; }

template <class Number>
  requires std::is_arithmetic_v<Number>
void append_cell(std::string& text, char separator, Number number) {
  std::array<char, 32> digits{};
  text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr) += separator;
}

inline void append_cell(std::string& text, char separator, Vec2 vector) {
  append_cell(text, separator, vector.x);
  append_cell(text, separator, vector.y);
}

void append_row(std::string& text, char separator, const auto&... cells) {
  (append_cell(text, separator, cells), ...);
  text.back() = '\n';
}

/// Adds cells to the row that `text` ends with.
void extend_row(std::string& text, char separator, const auto&... cells) {
  text.back() = separator;
  append_row(text, separator, cells...);
}

}  // namespace carom
