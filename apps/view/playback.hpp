#pragma once

#include <algorithm>
#include <optional>

#include "carom/world.hpp"

namespace carom::cli {

/// Ties a world's time to the wall clock's.
class Playback {
 public:
  Playback(double rate, bool paused) : rate_(rate), paused_(paused) {}

  /// Advances by `elapsed` seconds' worth, or as far as it gets in `budget` seconds. What it misses is not made up.
  /// A failure pauses the playback.
  Result<void> advance(World& world, double elapsed, double budget);
  /// Pauses, and goes to the next collision if one comes within ten seconds of playback. It looks for a fifth of
  /// a second at most, so that the window goes on answering.
  Result<std::optional<Collision>> step(World& world);

  void toggle_pause() { paused_ = !paused_; }
  void scale_rate(double factor);

  [[nodiscard]] bool is_paused() const { return paused_; }
  /// The rate is in units of scene time per second.
  [[nodiscard]] double rate() const { return rate_; }
  /// The pace is the share of `rate()` that recent frames reached.
  [[nodiscard]] double pace() const { return pace_; }
  /// Gives the seconds that a frame aims to cover. After a stall the discs go on rather than jump.
  [[nodiscard]] static double frame_seconds(double elapsed) { return std::min(elapsed, 0.25); }

 private:
  double rate_;
  bool paused_;
  double pace_ = 1;
};

}  // namespace carom::cli
