#pragma once

#include <optional>

#include "core/fast/rounds/bucket_runner.hpp"
#include "core/loop/engine.hpp"

// Rounds. The contacts in a short bucket of time hardly ever affect each other, so a round resolves them all at once,
// unsorted, and forecasts for all their discs at once. That gives the event loop's result unless a new flight hits one
// that a later contact has already ended. Each new flight is checked for that, and the bucket is rolled back if so.
namespace carom::core {

/// Runs a system that `suits_rounds`. Nothing else may change the system between `start` and the last `advance`.
class Rounds {
 public:
  /// `portable` forgoes AVX2.
  void start(const RoundsRequest& request, bool portable);

  /// Gives `reached` at `until`, or `interrupted`. It gives `paused` where the event loop must take over, because
  /// rounds do not pay or the next contact is not an ordinary one; call `start` again after that.
  Stop advance(System& system, double until, const KeepGoing& keep_going);

  [[nodiscard]] double collision_rate() const { return request_.collision_rate; }

  RoundsStats stats;

 private:
  bool start_epoch(const System& system);
  [[nodiscard]] bool epoch_is_over(const System& system) const;
  /// Learns the rate of collisions from the epoch, and returns whether another is worth its cost.
  bool end_epoch(const System& system);

  const RoundsKernel* kernel_ = nullptr;
  RoundsRequest request_;
  std::optional<RoundsLayout> layout_;  ///< Of the epoch under way.
  RoundsStats at_epoch_start_;
  Forecaster forecaster_;
  BucketRunner bucket_;
};

}  // namespace carom::core
