#pragma once

#include <cstddef>

#include "carom/result.hpp"
#include "carom/scene.hpp"

namespace carom {

inline constexpr std::size_t max_fills = 10'000;

/// Checks that every number is in range, but not that the discs fit. An error reads "fill[1].radius: ...".
[[nodiscard]] Result<void> validate(const Scene& scene);

/// The same for one disc. An error reads "radius: ...".
[[nodiscard]] Result<void> validate(const Disc& disc);

/// For readers, which stop at a limit instead of holding all that passes it.
[[nodiscard]] Result<void> check_disc_count(std::size_t discs);
[[nodiscard]] Result<void> check_fill_count(std::size_t fills);

}  // namespace carom
