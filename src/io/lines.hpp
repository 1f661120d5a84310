#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include "carom/result.hpp"
#include "text/text.hpp"

namespace carom {

/// Marks a place in a text whose lines end in LF, CRLF or CR. Copy it to look ahead.
class Lines {
 public:
  explicit Lines(std::string_view text) : rest_(without_byte_order_mark(text)) {}

  [[nodiscard]] bool done() const { return rest_.empty(); }
  /// Returns the number of the line last taken, counting from 1.
  [[nodiscard]] std::size_t number() const { return number_; }

  /// Takes the next line, without its end.
  std::string_view take() {
    const auto* end = std::ranges::find_if(rest_, [](char byte) { return byte == '\n' || byte == '\r'; });
    const std::string_view line(rest_.begin(), end);
    rest_.remove_prefix(line.size());
    rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest_.size()));
    ++number_;
    return line;
  }

 private:
  std::string_view rest_;
  std::size_t number_ = 0;
};

[[nodiscard]] inline Error error_on_line(std::size_t line, std::string_view cause) {
  return invalid({"line ", std::to_string(line), ": ", cause});
}

/// Returns the text without spaces, tabs and no-break spaces at either end.
[[nodiscard]] inline std::string_view trimmed(std::string_view text) {
  const auto is_visible_ascii = [](unsigned char byte) { return byte > ' ' && byte < 0x80; };
  if (text.empty() || (is_visible_ascii(text.front()) && is_visible_ascii(text.back()))) return text;
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view blank : {" ", "\t", "\xC2\xA0"}) {
      if (text.starts_with(blank)) text.remove_prefix(blank.size());
      if (text.ends_with(blank)) text.remove_suffix(blank.size());
    }
  }
  return text;
}

}  // namespace carom
