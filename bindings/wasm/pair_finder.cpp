#include "pair_finder.hpp"

#include <wasm_simd128.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace carom::wasm {
namespace {

constexpr std::uint32_t lanes = 4;

/// For each set of lanes, the shuffle of bytes that moves those lanes to the front.
constexpr auto gather_lanes = [] {
  std::array<std::array<std::uint32_t, lanes>, 1U << lanes> shuffles{};
  for (std::uint32_t set = 0; set < shuffles.size(); ++set) {
    for (std::uint32_t lane = 0, kept = 0; lane < lanes; ++lane) {
      if ((set >> lane & 1U) != 0) shuffles[set][kept++] = 0x03020100U + 0x04040404U * lane;
    }
  }
  return shuffles;
}();

}  // namespace

/// Counting-sorts the discs into rows of cells at least as wide as the distance, and gives how many take part.
/// A disc off the canvas goes into the nearest cell. An empty column and row spare the search any test for the edge.
std::size_t PairFinder::sort_into_cells(std::span<const DrawDisc> discs, const Search& search) {
  const std::size_t count = discs.size();
  const float per_side =
      1 / std::max(search.distance * 1.001F, std::sqrt(search.width * search.height / static_cast<float>(4 * count)));
  columns_ = static_cast<std::uint32_t>(search.width * per_side) + 2;
  const std::uint32_t cells = columns_ * (static_cast<std::uint32_t>(search.height * per_side) + 2) + 1;
  const std::size_t stride = count + 2 * lanes;
  if (words_.size() <= 4 * stride + cells) words_.resize(5 * stride + cells);
  std::uint32_t* const cell_of = cell_of_ = words_.data();
  std::uint32_t* const indices = indices_ = cell_of + stride;
  std::uint32_t* const x_bits = x_bits_ = indices + stride;
  std::uint32_t* const y_bits = y_bits_ = x_bits + stride;
  std::uint32_t* const starts = starts_ = y_bits + stride;

  std::fill_n(starts, cells + 1, 0);
  const v128_t corner = wasm_f32x4_make(search.width, search.height, 0, 0);
  const v128_t scale = wasm_f32x4_splat(per_side);
  const std::uint32_t columns = columns_;
  const bool on_canvas_only = search.on_canvas_only;
  for (std::size_t i = 0; i < count; ++i) {
    const v128_t centre = wasm_v128_load64_zero(&discs[i]);
    const v128_t nearest = wasm_f32x4_pmin(corner, wasm_f32x4_pmax(wasm_f32x4_splat(0), centre));
    const v128_t place = wasm_i32x4_trunc_sat_f32x4(wasm_f32x4_mul(nearest, scale));
    const bool left_out = on_canvas_only && wasm_v128_any_true(wasm_f32x4_ne(centre, nearest));
    cell_of[i] = left_out ? cells : wasm_u32x4_extract_lane(place, 1) * columns + wasm_u32x4_extract_lane(place, 0);
    ++starts[cell_of[i]];
  }
  for (std::uint32_t cell = 0, total = 0; cell <= cells; ++cell) starts[cell] = total += starts[cell];
  for (std::uint32_t i = 0; i < count; ++i) {
    const std::uint32_t place = --starts[cell_of[i]];
    indices[place] = i;
    x_bits[place] = std::bit_cast<std::uint32_t>(discs[i].x);
    y_bits[place] = std::bit_cast<std::uint32_t>(discs[i].y);
  }
  return starts[cells];
}

std::span<const IndexPair> PairFinder::find(std::span<const DrawDisc> discs, const Search& search) {
  if (discs.size() < 2 || !(search.distance > 0)) return {};
  const std::size_t count = sort_into_cells(discs, search);
  const std::uint32_t* const indices = indices_;
  const std::uint32_t* const x_bits = x_bits_;
  const std::uint32_t* const y_bits = y_bits_;
  const v128_t threshold = wasm_f32x4_splat(search.distance * search.distance);
  std::size_t found = 0;

  for (std::uint32_t i = 0; i < count && found < search.most; ++i) {
    const std::size_t needed = 2 * (found + count + 2 * lanes);
    if (pairs_.size() < needed) pairs_.resize(2 * needed);
    std::uint32_t* const pairs = pairs_.data();
    const v128_t own = wasm_u32x4_splat(indices[i]);
    const v128_t x = wasm_u32x4_splat(x_bits[i]);
    const v128_t y = wasm_u32x4_splat(y_bits[i]);

    // All four pairs are stored and only the near ones counted, so no branch depends on a distance.
    const auto meet_four = [&](std::uint32_t first, std::uint32_t end) __attribute__((always_inline)) {
      const v128_t dx = wasm_f32x4_sub(wasm_v128_load(x_bits + first), x);
      const v128_t dy = wasm_f32x4_sub(wasm_v128_load(y_bits + first), y);
      const v128_t near = wasm_f32x4_lt(wasm_f32x4_add(wasm_f32x4_mul(dx, dx), wasm_f32x4_mul(dy, dy)), threshold);
      const v128_t listed = wasm_i32x4_gt(wasm_u32x4_splat(end - first), wasm_i32x4_const(0, 1, 2, 3));
      const std::uint32_t set = wasm_i32x4_bitmask(wasm_v128_and(near, listed));
      const v128_t others = wasm_i8x16_swizzle(wasm_v128_load(indices + first), wasm_v128_load(&gather_lanes[set]));
      wasm_v128_store(pairs + 2 * found, wasm_i32x4_shuffle(own, others, 0, 4, 1, 5));
      wasm_v128_store(pairs + 2 * found + lanes, wasm_i32x4_shuffle(own, others, 2, 6, 3, 7));
      found += static_cast<std::size_t>(std::popcount(set));
    };
    // A disc meets the rest of its cell with the next one, and then the three cells below. Most runs are short, and
    // taking a fixed part of each without a test spares mispredicted branches.
    const std::uint32_t* const starts = starts_ + cell_of_[indices[i]];
    const std::uint32_t row_end = starts[2];
    const std::uint32_t below = starts[columns_ - 1];
    const std::uint32_t below_end = starts[columns_ + 2];
    meet_four(i + 1, row_end);
    meet_four(below, below_end);
    meet_four(below + lanes, below_end);
    for (std::uint32_t first = i + 1 + lanes; first < row_end; first += lanes) meet_four(first, row_end);
    for (std::uint32_t first = below + 2 * lanes; first < below_end; first += lanes) meet_four(first, below_end);
  }
  return {reinterpret_cast<const IndexPair*>(pairs_.data()), found};
}

}  // namespace carom::wasm
