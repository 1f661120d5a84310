#pragma once

#include <optional>
#include <string_view>

namespace carom {

/// Reads the whole text as a finite decimal number, correctly rounded, in any locale.
[[nodiscard]] std::optional<double> parse_double(std::string_view text);

}  // namespace carom
