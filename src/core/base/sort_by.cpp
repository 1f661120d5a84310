#include "core/base/sort_by.hpp"

#include <algorithm>

namespace carom::core {

void sort_entries(std::span<SortEntry> entries) {
  std::ranges::sort(entries, [](const SortEntry& a, const SortEntry& b) {
    if (a.first != b.first) return a.first < b.first;
    return a.second != b.second ? a.second < b.second : a.place < b.place;
  });
}

}  // namespace carom::core
