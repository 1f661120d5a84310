#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace carom::core {

/// Sorts in place with far less code than `std::sort`, which matters in a web page's download.
inline void heap_sort(std::span<std::uint32_t> items) {
  std::ranges::make_heap(items);
  std::ranges::sort_heap(items);
}

/// Sorts the items and drops repeats.
inline void keep_distinct(std::vector<std::uint32_t>& items) {
  heap_sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

}  // namespace carom::core
