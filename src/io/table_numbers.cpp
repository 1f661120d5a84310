#include "io/table_numbers.hpp"

#include <algorithm>
#include <iterator>

#include "io/lines.hpp"
#include "io/parse_double.hpp"
#include "text/text.hpp"

namespace carom {
namespace {

bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

std::size_t leading_digits(std::string_view text) { return std::ranges::find_if_not(text, is_digit) - text.begin(); }

bool skip(std::string_view& text, std::string_view prefix) {
  const bool found = text.starts_with(prefix);
  if (found) text.remove_prefix(prefix.size());
  return found;
}

/// Describes digits that could be grouped in thousands, as in "12,345,678".
struct Grouping {
  std::string_view separator;
  std::size_t separators = 0;
  std::size_t length = 0;
};

Grouping leading_groups(std::string_view text) {
  const std::size_t first = leading_digits(text);
  if (first == 0 || first > 3 || text.front() == '0') return {};
  // The last three are the no-break space, its narrow form, and the curly apostrophe.
  for (const std::string_view separator : {",", ".", " ", "'", "\xC2\xA0", "\xE2\x80\xAF", "\xE2\x80\x99"}) {
    Grouping grouping{separator, 0, first};
    for (std::string_view rest = text.substr(first); skip(rest, separator) && leading_digits(rest) == 3;) {
      rest.remove_prefix(3);
      ++grouping.separators;
      grouping.length = text.size() - rest.size();
    }
    if (grouping.separators > 0) return grouping;
  }
  return {};
}

}  // namespace

std::optional<double> TableNumbers::read(std::string_view text, std::size_t line) {
  // Once the file has shown a decimal point, a number in the plain form can tell nothing new.
  if (const std::optional<double> plain = point_.decimal.line != 0 ? parse_double(text) : std::nullopt) return plain;

  std::string_view rest = text;
  const bool negative = skip(rest, "-") || skip(rest, "\xE2\x88\x92");  // This is the typographic minus.
  if (!negative) skip(rest, "+");
  if (rest.find_first_of("0123456789.,") != 0) return std::nullopt;

  const Grouping groups = leading_groups(rest);
  const std::string_view after_groups = rest.substr(groups.length);
  const bool by_mark = groups.separator == "." || groups.separator == ",";
  const bool could_be_fraction = by_mark && groups.separators == 1 && after_groups.find_first_of(".,") != 0;
  plain_.clear();
  if (groups.separators > 0 && !could_be_fraction) {
    if (after_groups.starts_with(groups.separator)) return std::nullopt;
    std::ranges::copy_if(rest.substr(0, groups.length), std::back_inserter(plain_), is_digit);
    rest = after_groups;
  }
  plain_ += rest;

  Mark* mark = nullptr;
  if (const std::size_t place = leading_digits(plain_); place < plain_.size()) {
    if (plain_[place] == '.') mark = &point_;
    if (plain_[place] == ',') mark = &comma_;
    if (mark != nullptr) plain_[place] = '.';
  }
  // Fortran marks the exponent of a double with a D.
  if (const std::size_t letter = plain_.find_first_of("dD"); letter != std::string::npos) plain_[letter] = 'e';
  const std::optional<double> value = parse_double(plain_);
  if (!value) return std::nullopt;

  if (mark != nullptr) {
    FirstUse& first_use = could_be_fraction && after_groups.empty() ? mark->ambiguous : mark->decimal;
    if (first_use.line == 0) first_use = {line, std::string(text)};
  }
  return negative ? -*value : *value;
}

Result<void> TableNumbers::verdict(char usual_mark) const {
  if (point_.decimal.line != 0 && comma_.decimal.line != 0) {
    return error_on_line(
        comma_.decimal.line,
        concatenate({in_quotes(comma_.decimal.text), " has a decimal comma, but ", in_quotes(point_.decimal.text),
                     " on line ", std::to_string(point_.decimal.line), " has a decimal point; use one or the other"}));
  }
  const bool commas = comma_.decimal.line != 0 || (point_.decimal.line == 0 && usual_mark == ',');
  const FirstUse& unclear = commas ? point_.ambiguous : comma_.ambiguous;
  if (unclear.line == 0) return {};
  const char separator = commas ? '.' : ',';
  std::string whole = unclear.text;
  std::erase(whole, separator);
  std::string fraction = unclear.text;
  std::ranges::replace(fraction, separator, commas ? ',' : '.');
  return error_on_line(unclear.line,
                       concatenate({in_quotes(unclear.text), " is ambiguous: its ", commas ? "point" : "comma",
                                    " may separate thousands; write ", whole, " or ", fraction}));
}

}  // namespace carom
