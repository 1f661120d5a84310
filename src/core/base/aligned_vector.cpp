#include "core/base/aligned_vector.hpp"

#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace carom::core {
namespace {

constexpr std::size_t cache_line = 64;

#ifdef __linux__
constexpr std::size_t huge_page = std::size_t{2} << 20;
constexpr std::size_t alignment_for(std::size_t bytes) { return bytes >= huge_page / 8 ? huge_page : cache_line; }
#else
constexpr std::size_t alignment_for(std::size_t /*bytes*/) { return cache_line; }
#endif

}  // namespace

void* allocate_aligned(std::size_t bytes) {
  const std::size_t alignment = alignment_for(bytes);
  const std::size_t whole = (bytes + alignment - 1) / alignment * alignment;
  void* memory = ::operator new(whole, std::align_val_t{alignment});
#ifdef __linux__
  if (alignment == huge_page) madvise(memory, whole, MADV_HUGEPAGE);
#endif
  return memory;
}

void free_aligned(void* memory, std::size_t bytes) noexcept {
  ::operator delete(memory, std::align_val_t{alignment_for(bytes)});
}

}  // namespace carom::core
