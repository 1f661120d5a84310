#pragma once

#include <cstddef>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include "carom/result.hpp"

// These word messages without a formatting library, which would weigh on WebAssembly.
namespace carom {

[[nodiscard]] std::string concatenate(std::initializer_list<std::string_view> parts);

/// Makes an `invalid_input` error from the parts.
[[nodiscard]] Error invalid(std::initializer_list<std::string_view> parts);

/// Writes a number to six significant digits, for a person to read.
[[nodiscard]] std::string brief(double number);

/// Writes a place such as "discs[3]".
[[nodiscard]] std::string indexed(std::string_view list, std::size_t index);

/// Puts a user's text in double quotes, cut short if long, with control characters replaced.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// Changes ASCII letters only.
[[nodiscard]] std::string lower_case(std::string_view text);

[[nodiscard]] std::string_view without_byte_order_mark(std::string_view text);

/// Finds the known word that `word` is most likely a slip for, or nothing if none is close.
[[nodiscard]] std::string_view nearest_word(std::string_view word, std::span<const std::string_view> known);

/// Returns `; did you mean "radius"?` if a known word is close, and otherwise the list of them.
[[nodiscard]] std::string suggestion(std::string_view word, std::span<const std::string_view> known);

}  // namespace carom
