#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "carom/result.hpp"
#include "carom/scene.hpp"

namespace carom::cli {

/// Holds the changes to a scene that need no JSON. An absent one leaves the scene as it is.
struct QuickFlags {
  std::optional<std::size_t> count;
  std::optional<Range> speed;   ///< L/T.
  std::optional<Range> radius;  ///< L.
  std::optional<Paint> color;
  std::optional<double> link_distance;  ///< L.
  std::optional<std::uint64_t> seed;
};

/// Fails, naming the flag, if one has no meaning for this scene.
Result<void> apply_quick_flags(const QuickFlags& flags, Scene& scene);

}  // namespace carom::cli
