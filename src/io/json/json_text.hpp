#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carom/result.hpp"

// These read and write JSON's syntax. Only json_text.cpp includes the JSON library.
namespace carom {

inline constexpr std::size_t max_json_depth = 16;
/// Limits the values that are held at one time, which leaves out the items that are taken as they come.
inline constexpr std::size_t max_json_values = 1'000'000;

struct JsonValue {
  enum class Kind : std::uint8_t { null, boolean, number, text, list, object };
  Kind kind = Kind::null;
  bool truth = false;
  double number = 0;
  std::optional<std::uint64_t> whole;  ///< The number, if it is whole and not negative.
  std::string text;
  std::vector<JsonValue> items;  ///< A list's items or an object's members, in order and with any duplicates.
  std::string key;               ///< The value's name in the object that holds it.
};

/// Is offered each finished item of a list directly under the root, with the list's key. Returns whether it took the
/// item, which is then left out of the tree, so that a long list is never held twice. An error ends the reading.
using TakeItem = std::function<Result<bool>(std::string_view list, const JsonValue& item)>;

/// A syntax error names the line and column.
Result<JsonValue> read_json(std::string_view text, const TakeItem& take);

/// Writes a number that reads back to the same bits.
[[nodiscard]] std::string json_number(double number);
[[nodiscard]] std::string json_string(std::string_view text);

}  // namespace carom
