#pragma once

#include <chrono>
#include <string>

namespace carom::cli {

/// Draws one line on standard error, but only on a terminal and only once the job has proved slow.
/// The destructor erases it.
class ProgressBar {
 public:
  explicit ProgressBar(std::string label);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  /// `done` runs from 0 to 1. This is cheap enough to call thousands of times a second.
  void update(double done);

 private:
  using Clock = std::chrono::steady_clock;

  std::string label_;
  Clock::time_point start_;
  Clock::time_point next_draw_;
  bool on_terminal_;
  bool drawn_ = false;
};

}  // namespace carom::cli
