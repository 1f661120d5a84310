#pragma once

#include <deque>
#include <optional>

#include "carom/world.hpp"
#include "view/playback.hpp"

namespace carom::cli {

/// The disc under a point of the world, or the nearest one whose edge is within `reach`.
[[nodiscard]] std::optional<DiscId> disc_at(const World& world, Vec2 point, double reach);

/// Holds one disc, drags it and throws it. Points are in the world, and `seconds` by the wall clock.
class Hand {
 public:
  Hand(const World& world, DiscId id, Vec2 point, double seconds);

  void move_to(Vec2 point, double seconds);
  /// Call every frame. Brings the disc to the pointer or, if that place is taken, has it push its way there.
  /// `fall` is the velocity that gravity will add before the next frame, which the hand makes up for.
  void carry(World& world, const Playback& playback, Vec2 fall = {}) const;
  /// The disc leaves with the pointer's velocity. After a mere click, or if it is put down while paused, it keeps
  /// the velocity that it had.
  void let_go(World& world, const Playback& playback, double seconds);

 private:
  struct Sample {
    Vec2 point;
    double seconds = 0;
  };

  DiscId id_;
  Disc as_taken_;
  Vec2 taken_at_;
  std::deque<Sample> path_;  ///< The pointer's last moments; never empty.
};

}  // namespace carom::cli
