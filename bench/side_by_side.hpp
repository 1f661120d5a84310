#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <ctime>
#include <functional>
#include <limits>
#include <vector>

namespace carom::bench {

inline double wall_milliseconds() {
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// The CPU clock leaves out the time that other programs take, which would count against the longer of two jobs.
inline double cpu_milliseconds() { return 1000.0 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

/// Returns the best time of each job, in milliseconds. The jobs take turns, so that each has its share of the quiet
/// spells.
inline std::vector<double> best_times(const std::vector<std::function<void()>>& jobs, std::size_t rounds,
                                      double (*now)() = wall_milliseconds) {
  std::vector<double> best(jobs.size(), std::numeric_limits<double>::infinity());
  for (std::size_t round = 0; round < rounds; ++round) {
    for (std::size_t job = 0; job < jobs.size(); ++job) {
      const double start = now();
      jobs[job]();
      best[job] = std::min(best[job], now() - start);
    }
  }
  return best;
}

}  // namespace carom::bench
