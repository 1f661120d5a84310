#pragma once

#include <array>
#include <bit>
#include <cstring>

#include "core/fast/rounds/layout.hpp"

// Short slots side by side, as every processor has them.
namespace carom::core {

using EightSlots = ShortSlot __attribute__((vector_size(16)));

inline EightSlots eight_at(const void* slots) {
  EightSlots eight;
  std::memcpy(&eight, slots, sizeof eight);
  return eight;
}

/// Unlike `memcpy`, this tells the compiler that only short slots change, so a loop need not reload all else.
inline void put_eight(void* slots, EightSlots eight) {
  using Unaligned [[gnu::aligned(2)]] = EightSlots;
  *static_cast<Unaligned*>(slots) = eight;
}

/// Whether a comparison of them held in any lane.
template <class Mask>
bool any_lane(Mask mask) {
#ifdef __SSE2__
  return _mm_movemask_epi8(__m128i(mask)) != 0;
#else
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2> >(mask);
  return (halves[0] | halves[1]) != 0;
#endif
}

}  // namespace carom::core
