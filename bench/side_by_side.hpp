#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <functional>
#include <limits>
#include <vector>

namespace carom::bench {

/// The best time of each job, in milliseconds. The jobs take turns, so that each has its share of the quiet spells.
inline std::vector<double> best_times(const std::vector<std::function<void()>>& jobs, std::size_t rounds) {
  using Clock = std::chrono::steady_clock;
  std::vector<double> best(jobs.size(), std::numeric_limits<double>::infinity());
  for (std::size_t round = 0; round < rounds; ++round) {
    for (std::size_t job = 0; job < jobs.size(); ++job) {
      const Clock::time_point start = Clock::now();
      jobs[job]();
      best[job] = std::min(best[job], std::chrono::duration<double, std::milli>(Clock::now() - start).count());
    }
  }
  return best;
}

}  // namespace carom::bench
