#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "carom/result.hpp"

namespace carom {

/// The limit leaves room for `max_discs` rows of CSV at full precision.
inline constexpr std::uintmax_t max_file_bytes = std::uintmax_t{8} << 30U;

/// Reads the whole of a file that is not empty, too large or binary; "-" is standard input. An error gives the cause
/// but not the path.
Result<std::string> read_text_file(const std::filesystem::path& path);

}  // namespace carom
