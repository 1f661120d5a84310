#pragma once

#include <optional>
#include <vector>

#include "carom/world.hpp"

namespace carom::dropin {

/// Keeps a world in step with a list of discs that a page may change in any way between two frames.
class Collider {
 public:
  /// Moves `discs` on by `duration`, or by as much of it as a frame has time for, in a box or on the open plane.
  /// Returns false if they are jammed.
  bool advance(std::vector<Disc>& discs, const std::optional<Box>& box, double duration);

 private:
  bool edit_to_match(const std::vector<Disc>& discs);
  void rebuild(std::vector<Disc>& discs, const std::optional<Box>& box);

  std::optional<World> world_;
  std::vector<Disc> last_;  ///< The discs as the last frame left them, for telling what the page has changed.
};

}  // namespace carom::dropin
