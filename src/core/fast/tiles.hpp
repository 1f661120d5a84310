#pragma once

#include <cstdint>
#include <vector>

#include "core/fast/tiles_cut.hpp"
#include "core/loop/engine.hpp"

// Checked tiles. The space is cut into pieces that fit in cache. Each runs alone, with a halo of its neighbours'
// discs, for a short window of time. The window stands only if, along every seam, the tiles on both sides saw exactly
// the same flights. Then the first error in any tile would have had to cross a seam, so there is none, and the result
// is the serial one.
namespace carom::core {

struct TileStats {
  std::uint64_t windows = 0;            ///< Tried.
  std::uint64_t windows_abandoned = 0;  ///< Left to the serial engine, or to a shorter window.
  std::uint64_t tiles = 0;              ///< First runs.
  std::uint64_t tiles_redone = 0;       ///< Further runs, with a wider halo.
  double parallel_seconds = 0;          ///< By the wall clock, while all threads had work on offer.
};

/// Tries to take `system` to `until`. If a seam still differs after a few widenings of the halo, it changes nothing
/// and returns false. `workers` are scratch engines, one for each thread.
bool run_window(System& system, const Tiling& tiling, double halo, double until, std::vector<Engine>& workers,
                TileStats& stats);

/// Decides when tiles pay and how to size them, and leaves the rest of the time to the engine itself.
class TileScheduler {
 public:
  Stop advance(Engine& engine, double until, unsigned threads, const KeepGoing& keep_going);

  TileStats stats;

 private:
  double least_span_ = 0;     ///< T. Shorter calls go straight to the engine, without a look at every disc.
  double serial_until_ = 0;   ///< T.
  double backoff_ = 0;        ///< Grows with each failure in a row, and with it the wait before another try.
  double spread_factor_ = 1;  ///< Learned: how much faster than estimated a disturbance spreads.
  double rate_factor_ = 1;    ///< Learned: how much more often than estimated discs collide.
};

}  // namespace carom::core
