#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "render/draw_list.hpp"

namespace carom::wasm {

/// Two indices into the discs of a frame. WebGL reads a list of these as it is.
struct IndexPair {
  std::uint32_t a;
  std::uint32_t b;
};

/// Finds the links of a frame. Unlike `LinkFinder`, it may assume that the discs lie on or near a canvas and that
/// single precision is enough, so it measures four pairs at once.
class PairFinder {
 public:
  struct Search {
    float width;
    float height;
    float distance;
    bool on_canvas_only;  ///< Whether a disc whose centre is off the canvas goes without links.
    std::size_t most;     ///< The search stops soon after it has found this many.
  };

  /// The result lasts until the next call.
  std::span<const IndexPair> find(std::span<const DrawDisc> discs, const Search& search);

 private:
  std::size_t sort_into_cells(std::span<const DrawDisc> discs, const Search& search);

  std::uint32_t columns_ = 0;
  std::vector<std::uint32_t> words_;  ///< Holds the five arrays below, which keeps the module small.
  std::uint32_t* cell_of_ = nullptr;  ///< The cell of each disc.
  std::uint32_t* starts_ = nullptr;   ///< Where each cell's discs begin in the three sorted arrays.
  std::uint32_t* indices_ = nullptr;
  std::uint32_t* x_bits_ = nullptr;
  std::uint32_t* y_bits_ = nullptr;
  std::vector<std::uint32_t> pairs_;
};

}  // namespace carom::wasm
