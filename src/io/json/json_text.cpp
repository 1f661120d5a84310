#include "io/json/json_text.hpp"

#define JSON_NO_IO
#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "text/text.hpp"

namespace carom {
namespace {

/// Returns "line 3, column 14" for the byte at `offset`. Columns count characters.
std::string line_and_column(std::string_view text, std::size_t offset) {
  std::size_t line = 1;
  std::size_t column = 1;
  for (std::size_t i = 0; i < std::min(offset, text.size()); ++i) {
    if (text[i] == '\n' || (text[i] == '\r' && !text.substr(i).starts_with("\r\n"))) {
      ++line;
      column = 1;
    } else if ((static_cast<unsigned char>(text[i]) & 0xC0U) != 0x80U) {
      ++column;
    }
  }
  return concatenate({"line ", std::to_string(line), ", column ", std::to_string(column)});
}

/// Returns the cause of an error. The library gives a code for a number that overflows, but only one code for all
/// errors of syntax, whose cause is in its message alone: "... - CAUSE; last read: ...".
std::string_view syntax_cause(const nlohmann::json::exception& error) {
  constexpr int number_overflow = 406;
  if (error.id == number_overflow) return "the number is too large";
  std::string_view message = error.what();
  const std::size_t start = message.find(" - ");
  if (start != std::string_view::npos) message.remove_prefix(start + 3);
  message = message.substr(0, message.find("; last read"));
  if (message == "invalid literal") return "unexpected text; keys and strings need straight double quotes";
  return message;
}

/// Receives the library's parsing events.
class TreeBuilder {
 public:
  TreeBuilder(std::string_view text, const TakeItem& take) : text_(text), take_(&take) {}

  Result<JsonValue> result() && {
    if (!outcome_) return outcome_.error();
    return std::move(root_);
  }

  bool null() { return add({}); }
  bool boolean(bool truth) { return add({.kind = Kind::boolean, .truth = truth}); }
  bool number_unsigned(std::uint64_t whole) {
    return add({.kind = Kind::number, .number = static_cast<double>(whole), .whole = whole});
  }
  /// Only numbers with a minus sign come here, "-0" among them.
  bool number_integer(std::int64_t number) {
    return number_float(number == 0 ? -0.0 : static_cast<double>(number), {});
  }
  bool number_float(double number, const std::string& /*spelling*/) {
    JsonValue value{.kind = Kind::number, .number = number};
    if (number >= 0 && number < 0x1p64 && number == std::floor(number))
      value.whole = static_cast<std::uint64_t>(number);
    return add(std::move(value));
  }
  bool string(const std::string& text) { return add({.kind = Kind::text, .text = text}); }
  static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(Kind::object); }
  bool start_array(std::size_t /*size*/) { return open(Kind::list); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }
  bool key(const std::string& key) {
    open_.back().next_key = key;
    return true;
  }

  bool parse_error(std::size_t bytes_read, const std::string& /*token*/, const nlohmann::json::exception& error) {
    const std::size_t offset = std::min(bytes_read - 1, text_.size());
    const std::string_view before = text_.substr(0, offset);
    const std::string_view rest = text_.substr(offset);
    std::string_view cause = syntax_cause(error);
    if (rest.starts_with("NaN") || rest.starts_with("Infinity")) cause = "numbers must be finite";
    if (rest.starts_with("//") || rest.starts_with("/*")) cause = "comments are not allowed";
    if ((rest.starts_with(']') || rest.starts_with('}')) &&
        before.substr(0, before.find_last_not_of(" \t\r\n") + 1).ends_with(',')) {
      cause = "no comma may follow the last item";
    }
    return stop(invalid({line_and_column(text_, offset), ": not valid JSON: ", cause}));
  }

 private:
  using Kind = JsonValue::Kind;

  struct Open {
    JsonValue value;
    std::string next_key;
  };

  bool open(Kind kind) {
    if (open_.size() == max_json_depth) {
      return stop(invalid({place(), ": nested more than ", std::to_string(max_json_depth), " levels deep"}));
    }
    open_.push_back({.value = {.kind = kind}});
    if (kind == Kind::object) open_.back().value.items.reserve(8);
    if (open_.size() == 3) held_before_item_ = held_;
    return true;
  }

  bool close() {
    JsonValue value = std::move(open_.back().value);
    open_.pop_back();
    return add(std::move(value));
  }

  bool add(JsonValue&& value) {
    if (open_.empty()) {
      root_ = std::move(value);
      return true;
    }
    if (open_.size() == 2 && open_.back().value.kind == Kind::list) {
      const Result<bool> taken = (*take_)(open_.front().next_key, value);
      if (!taken) return stop(taken.error());
      if (*taken && !value.items.empty()) held_ = held_before_item_;
      if (*taken) return true;
    }
    if (++held_ > max_json_values) {
      return stop(invalid({place(), ": more than ", std::to_string(max_json_values), " values"}));
    }
    value.key = open_.back().next_key;
    open_.back().value.items.push_back(std::move(value));
    return true;
  }

  [[nodiscard]] std::string place() const {
    return open_.front().value.kind == Kind::object ? in_quotes(open_.front().next_key) : "the outermost list";
  }

  bool stop(Error error) {
    outcome_ = std::move(error);
    return false;
  }

  std::string_view text_;
  const TakeItem* take_;
  std::vector<Open> open_;  // Holds the lists and objects that are still open, outermost first.
  std::size_t held_ = 0;
  std::size_t held_before_item_ = 0;
  JsonValue root_;
  Result<void> outcome_;
};

}  // namespace

Result<JsonValue> read_json(std::string_view text, const TakeItem& take) {
  text = without_byte_order_mark(text);
  // The library would take a zero byte for the end, and ignore the rest.
  if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos) {
    return invalid({line_and_column(text, zero), ": not valid JSON: a zero byte; the text must be UTF-8"});
  }
  TreeBuilder builder(text, take);
  nlohmann::json::sax_parse(text.data(), text.data() + text.size(), &builder);
  return std::move(builder).result();
}

// The WebAssembly module leaves these two to JavaScript: see bindings/wasm/json_runtime.cpp.
#ifndef __wasm__
std::string json_number(double number) {
  std::string text = nlohmann::json(number).dump();
  if (text.ends_with(".0") && text != "-0.0") text.resize(text.size() - 2);
  return text;
}

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}
#endif

}  // namespace carom
