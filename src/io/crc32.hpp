#pragma once

#include <cstdint>
#include <string_view>

namespace carom {

/// Computes the CRC-32 of zip and PNG. `so_far` is the checksum of the bytes before.
[[nodiscard]] std::uint32_t crc32_of(std::string_view bytes, std::uint32_t so_far = 0);

}  // namespace carom
