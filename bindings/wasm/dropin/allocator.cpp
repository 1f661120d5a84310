// This allocator stands in for malloc, which would be a tenth of the small module's download.
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <new>

extern "C" std::byte __heap_base;  // NOLINT(bugprone-reserved-identifier,readability-identifier-naming): the linker's

namespace {

// Blocks come in powers of two, and a freed one waits for the next request of its size. The engine's memory is a few
// vectors that it keeps from frame to frame, so nothing finer is needed.

constexpr std::size_t page_bytes = 65536;
constexpr std::size_t largest_request = std::size_t{1} << 30;
/// No type of the engine asks for a stricter alignment than this.
constexpr std::size_t alignment = 64;

/// A header lies just before each block.
struct alignas(alignment) Header {
  Header* next_free;
  int size_class;
};

std::array<Header*, 32> free_blocks{};
std::uint64_t heap_end = 0;

Header* extend_heap(std::size_t bytes) {
  if (heap_end == 0) heap_end = reinterpret_cast<std::uintptr_t>(&__heap_base);
  const std::uint64_t start = (heap_end + alignment - 1) / alignment * alignment;
  heap_end = start + bytes;
  const auto pages = static_cast<std::size_t>(heap_end / page_bytes + 1);
  const std::size_t present = __builtin_wasm_memory_size(0);
  if (pages > present && __builtin_wasm_memory_grow(0, pages - present) == SIZE_MAX) __builtin_trap();
  return reinterpret_cast<Header*>(static_cast<std::uintptr_t>(start));  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t bytes) {
  if (bytes > largest_request) __builtin_trap();
  const int size_class = std::bit_width(bytes);
  Header* header = free_blocks[size_class];
  if (header == nullptr) header = extend_heap(sizeof(Header) + (std::size_t{1} << size_class));
  free_blocks[size_class] = header->next_free;  // New memory is zero.
  header->size_class = size_class;
  return header + 1;
}

[[gnu::noinline]] void operator delete(void* block) noexcept {
  if (block == nullptr) return;
  Header* const header = static_cast<Header*>(block) - 1;
  header->next_free = free_blocks[header->size_class];
  free_blocks[header->size_class] = header;
}

void* operator new(std::size_t bytes, std::align_val_t /*at most `alignment`*/) { return operator new(bytes); }
void operator delete(void* block, std::size_t /*bytes*/) noexcept { operator delete(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept { operator delete(block); }
void operator delete(void* block, std::size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept {
  operator delete(block);
}
