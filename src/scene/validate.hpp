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

/// Lets a reader stop at the limit on discs, instead of holding all that pass it.
[[nodiscard]] Result<void> check_disc_count(std::size_t discs);

}  // namespace carom
