#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace carom::core {

/// Sorts without `std::sort`'s bulk, which matters in a web page, and drops repeats.
inline void keep_distinct(std::vector<std::uint32_t>& items) {
  std::ranges::make_heap(items);
  std::ranges::sort_heap(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

}  // namespace carom::core
