#include "argument_values.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <string>

#include "io/parse_double.hpp"
#include "scene/color.hpp"
#include "text/text.hpp"

namespace carom::cli {
namespace {

Error must_be(std::string_view what, std::string_view text) {
  return invalid({"must be ", what, ", not ", in_quotes(text)});
}

template <class Number>
std::optional<Number> read_integer(std::string_view text) {
  Number number{};
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (failure != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return number;
}

/// Returns the two sides of the first of the `separators`, each read by `parse`.
std::optional<Vec2> read_pair(std::string_view text, const char* separators, auto parse) {
  const std::size_t middle = text.find_first_of(separators);
  if (middle == std::string_view::npos) return std::nullopt;
  const auto first = parse(text.substr(0, middle));
  const auto second = parse(text.substr(middle + 1));
  if (!first || !second) return std::nullopt;
  return Vec2{static_cast<double>(*first), static_cast<double>(*second)};
}

}  // namespace

Result<bool> parse_truth(std::string_view text) {
  const std::string word = lower_case(text);
  const auto is_any = [&](std::initializer_list<std::string_view> words) {
    return std::ranges::count(words, word) > 0;
  };
  if (is_any({"", "true", "t", "yes", "y", "on", "enable", "+"})) return true;
  if (is_any({"false", "f", "no", "n", "off", "disable", "-"})) return false;
  if (const std::optional<std::int64_t> number = read_integer<std::int64_t>(text)) return *number > 0;
  return must_be("true or false, or have no value", text);
}

Result<double> parse_not_negative(std::string_view text) {
  const std::optional<double> number = parse_double(text);
  if (number && *number >= 0 && *number <= max_magnitude) return std::abs(*number);
  return must_be("a number from 0 to " + brief(max_magnitude), text);
}

Result<double> parse_time(std::string_view text) {
  if (lower_case(text) == "rest") return at_rest;
  Result<double> number = parse_not_negative(text);
  return number ? number : must_be("a number from 0 to " + brief(max_magnitude) + R"(, or "rest")", text);
}

Result<double> parse_positive(std::string_view text) {
  Result<double> number = parse_not_negative(text);
  if (number && *number > 0) return number;
  return must_be("a number above 0, up to " + brief(max_magnitude), text);
}

Result<std::uint64_t> parse_whole(std::string_view text, std::uint64_t most) {
  std::optional<std::uint64_t> whole = read_integer<std::uint64_t>(text);
  const Result<double> number = parse_not_negative(text);
  if (!whole && number && *number == std::floor(*number) && *number < 0x1p53) {
    whole = static_cast<std::uint64_t>(*number);
  }
  if (whole && *whole <= most) return *whole;
  return must_be("a whole number from 0 to " + std::to_string(most), text);
}

Result<Range> parse_range(std::string_view text) {
  if (const Result<double> one = parse_not_negative(text)) return Range(*one);
  const std::optional<Vec2> ends = read_pair(text, ":", parse_not_negative);
  if (ends && ends->x <= ends->y) return Range(ends->x, ends->y);
  return must_be("a number that is not negative, or a range from low to high such as 5:10", text);
}

Result<Vec2> parse_box(std::string_view text) {
  if (const std::optional<Vec2> sides = read_pair(text, "xX", parse_positive)) return *sides;
  return must_be("a width and a height above 0, such as 10x10", text);
}

Result<PixelSize> parse_pixel_size(std::string_view text) {
  const std::optional<Vec2> sides = read_pair(text, "xX", read_integer<int>);
  if (sides && sides->x > 0 && sides->y > 0) return PixelSize{static_cast<int>(sides->x), static_cast<int>(sides->y)};
  return must_be("a width and a height in pixels, such as 1920x1080", text);
}

Result<Paint> parse_palette(std::string_view text) {
  if (const std::optional<Paint> plain = parse_paint(text)) return *plain;
  Paint paint;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(',', start), text.size());
    std::string word(text.substr(start, end - start));
    std::erase(word, ' ');
    std::optional<Color> color = parse_color(word);
    if (!color) color = parse_color("#" + word);  // A shell takes an unquoted # for the start of a comment.
    if (!color) return must_be(concatenate({"\"speed\" or ", color_forms}), word);
    paint.palette.push_back(*color);
    start = end + 1;
  }
  return paint;
}

}  // namespace carom::cli
