#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "../pair_finder.hpp"
#include "carom/scene.hpp"
#include "render/raster.hpp"

namespace carom::dropin {

/// The script writes into this memory. What it holds is lost when it grows.
template <class T>
class Scratch {
 public:
  T* reserve(std::size_t count) {
    if (bytes_.size() < count * sizeof(T)) {
      bytes_ = {};
      bytes_.resize((count + count / 4) * sizeof(T));
    }
    count_ = count;
    return data();
  }
  [[nodiscard]] std::span<const T> all() { return {data(), count_}; }

 private:
  T* data() { return reinterpret_cast<T*>(bytes_.data()); }

  std::vector<std::byte> bytes_;
  std::size_t count_ = 0;
};

/// The buffers are shared by every canvas on the page, which take turns.
struct Buffers {
  wasm::PairFinder finder;
  std::span<const wasm::IndexPair> links;
  std::vector<Disc> discs;
  Scratch<DrawLine> draw_lines;
  Scratch<DrawDisc> draw_discs;
  Scratch<std::uint32_t> pixels;
};

inline Buffers& buffers() {
  static Buffers shared;
  return shared;
}

}  // namespace carom::dropin
