#include "text/text.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <vector>

namespace carom {
namespace {

constexpr std::size_t longest_quote = 40;

/// Counts the insertions, deletions, substitutions and swaps of neighbours that turn one word into the other.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> last = row;
  std::vector<std::size_t> before_last = row;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    before_last.swap(last);
    last.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], before_last[j - 2] + 1);
      }
    }
  }
  return row.back();
}

/// Returns `digits` with a point after the first `whole` of them, and no trailing zeros.
std::string with_point(std::string digits, std::size_t whole) {
  digits.insert(whole, 1, '.');
  digits.erase(digits.find_last_not_of('0') + 1);
  if (digits.back() == '.') digits.pop_back();
  return digits;
}

}  // namespace

std::string concatenate(std::initializer_list<std::string_view> parts) {
  std::string text;
  for (const std::string_view part : parts) text += part;
  return text;
}

Error invalid(std::initializer_list<std::string_view> parts) { return {ErrorKind::invalid_input, concatenate(parts)}; }

// The digits are made by hand, since printf or to_chars would add their tables to WebAssembly, for messages alone.
std::string brief(double number) {
  if (std::isnan(number)) return "NaN";
  const std::string_view sign = number < 0 ? "-" : "";
  if (std::isinf(number)) return concatenate({sign, "infinity"});
  if (number == 0) return "0";
  double scaled = std::abs(number);
  int exponent = 5;
  for (; scaled < 99'999.95; --exponent) scaled *= 10;
  for (; scaled >= 999'999.5; ++exponent) scaled /= 10;
  const std::string digits = std::to_string(static_cast<std::uint32_t>(std::floor(scaled + 0.5)));
  if (exponent < -4 || exponent > 5) return concatenate({sign, with_point(digits, 1), "e", std::to_string(exponent)});
  if (exponent < 0) return concatenate({sign, with_point(std::string(-exponent, '0') + digits, 1)});
  return concatenate({sign, with_point(digits, exponent + 1)});
}

std::string indexed(std::string_view list, std::size_t index) {
  return concatenate({list, "[", std::to_string(index), "]"});
}

std::string in_quotes(std::string_view text) {
  std::size_t length = std::min(text.size(), longest_quote);
  const auto continues_a_character = [](unsigned char byte) { return (byte & 0xC0U) == 0x80U; };
  while (length > 0 && length < text.size() && continues_a_character(text[length])) --length;
  std::string shown(text.substr(0, length));
  std::ranges::replace_if(shown, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, '?');
  return concatenate({"\"", shown, length < text.size() ? "...\"" : "\""});
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

std::string_view nearest_word(std::string_view word, std::span<const std::string_view> known) {
  const std::string lower = lower_case(word.substr(0, longest_quote));
  std::string_view nearest;
  std::size_t least = longest_quote;
  for (const std::string_view candidate : known) {
    const std::size_t distance = edit_distance(lower, candidate);
    const bool close = distance <= (std::max(lower.size(), candidate.size()) + 1) / 3;
    const bool abbreviates = !lower.empty() && candidate.starts_with(lower);
    if ((close || abbreviates) && distance < least) {
      least = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

std::string suggestion(std::string_view word, std::span<const std::string_view> known) {
  const std::string_view nearest = nearest_word(word, known);
  if (!nearest.empty()) return concatenate({"; did you mean \"", nearest, "\"?"});
  std::string list = "; expected one of ";
  for (const std::string_view candidate : known) (list += candidate) += ", ";
  list.resize(list.size() - 2);
  return list;
}

}  // namespace carom
