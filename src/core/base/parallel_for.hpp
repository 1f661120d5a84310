#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <future>
#include <thread>
#include <vector>

namespace carom::core {

/// 0 asks for one per core.
inline unsigned thread_count(unsigned asked) {
  constexpr unsigned most_threads = 256;
  static const unsigned cores = std::thread::hardware_concurrency();  // Asking reads a file.
  return std::clamp(asked == 0 ? cores : asked, 1U, most_threads);
}

/// Calls `job(index, thread)` for every index below `count`, on up to `threads` threads including this one.
template <class Job>
void parallel_for(std::size_t count, std::size_t threads, const Job& job) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&](std::size_t thread) {
    for (std::size_t index = next++; index < count; index = next++) job(index, thread);
  };
  std::vector<std::future<void>> helpers;
  for (std::size_t thread = 1; thread < threads && thread < count; ++thread) {
    helpers.push_back(std::async(std::launch::async, work, thread));
  }
  work(0);
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace carom::core
