#pragma once

#include <cstddef>
#include <vector>

namespace carom::core {

/// Memory aligned to cache lines. Large blocks ask for huge pages: events touch them at random, and would
/// otherwise spend much of their time on address translation.
void* allocate_bulk(std::size_t bytes);
void free_bulk(void* memory, std::size_t bytes) noexcept;

template <class T>
struct BulkAllocator {
  using value_type = T;
  BulkAllocator() = default;
  template <class U>
  BulkAllocator(const BulkAllocator<U>& /*other*/) noexcept {}
  T* allocate(std::size_t count) { return static_cast<T*>(allocate_bulk(count * sizeof(T))); }
  void deallocate(T* memory, std::size_t count) noexcept { free_bulk(memory, count * sizeof(T)); }
  bool operator==(const BulkAllocator&) const = default;
};

/// An array with an entry per disc or cell.
template <class T>
using Bulk = std::vector<T, BulkAllocator<T>>;

}  // namespace carom::core
