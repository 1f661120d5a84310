#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "render/pen.hpp"

namespace carom {

/// A snapshot holds the discs at one time, in id order.
struct Snapshot {
  double time = 0;
  std::vector<DiscId> ids;
  std::vector<Disc> discs;
  std::vector<Color> colors;
};

/// Keeps the recent past of every disc, in bounded memory.
class Trails {
 public:
  /// Returns the time between the snapshots kept for trails that show `duration` of the past.
  [[nodiscard]] static double spacing(double duration, std::size_t discs);

  /// Goes from the time `now` to `time` by calling `advance`, and calls `remember` at as many stops as trails need. It
  /// gives up if `advance` returns false, and returns whether it got there.
  static bool advance_by_stops(double now, double time, double duration, std::size_t discs,
                               const std::function<bool(double)>& advance, const std::function<void()>& remember);

  /// Tells whether `remember` would keep a snapshot of this time.
  [[nodiscard]] bool is_due(double time, double duration, std::size_t discs) const;
  /// Keeps `now` if a snapshot is due, and forgets what is too old. If time has gone back, it starts afresh.
  void remember(const Snapshot& now, double duration);
  void draw(const Snapshot& now, double duration, const std::optional<Box>& box, const Pen& pen,
            std::vector<DrawLine>& layer) const;
  void clear() { count_ = 0; }

 private:
  std::vector<Snapshot> snapshots_;  ///< The oldest comes first. Those past `count_` are spare buffers.
  std::size_t count_ = 0;
};

}  // namespace carom
