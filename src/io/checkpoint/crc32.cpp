#include "io/checkpoint/crc32.hpp"

#include <array>
#include <cstddef>

namespace carom {
namespace {

constexpr std::size_t crc_stride = 16;

/// `[k][b]` is the remainder of the byte b followed by k zero bytes, so that many bytes can be taken at once.
constexpr auto remainders = [] {
  std::array<std::array<std::uint32_t, 256>, crc_stride> table{};
  for (std::uint32_t byte = 0; byte < 256; ++byte) {
    std::uint32_t remainder = byte;
    for (auto& row : table) {
      for (int bit = 0; bit < 8; ++bit) remainder = (remainder >> 1U) ^ ((remainder & 1U) * 0xedb88320U);
      row[byte] = remainder;
    }
  }
  return table;
}();

}  // namespace

std::uint32_t crc32_of(std::string_view bytes, std::uint32_t so_far) {
  std::uint32_t remainder = ~so_far;
  for (; bytes.size() >= crc_stride; bytes.remove_prefix(crc_stride)) {
    std::uint32_t carried = remainder;
    remainder = 0;
#pragma GCC unroll 16
    for (std::size_t i = 0; i < crc_stride; ++i) {
      remainder ^= remainders[crc_stride - 1 - i][static_cast<std::uint8_t>(carried ^ bytes[i])];
      carried >>= 8U;
    }
  }
  for (const char byte : bytes) {
    remainder = (remainder >> 8U) ^ remainders[0][static_cast<std::uint8_t>(remainder ^ byte)];
  }
  return ~remainder;
}

}  // namespace carom
