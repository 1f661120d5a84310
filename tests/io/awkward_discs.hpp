#pragma once

#include <cmath>
#include <cstring>
#include <vector>

#include "core/base/random.hpp"

namespace carom {

/// Valid discs whose numbers are hard to print and read back.
inline std::vector<Disc> awkward_discs() {
  std::vector<Disc> discs{{-0.0, 5e-324, 1.234, -1e50, 0, 1e-50}, {0.1, 1e15, -0x1p63, 0x1p64, 123.456, 1e22}};
  Random random(1, 0, Random::Use::probe);
  const auto any = [&] { return std::ldexp(random.uniform({0.5, 1}), static_cast<int>(random.below(200)) - 100); };
  for (int i = 0; i < 2000; ++i) discs.push_back({any(), -any(), any(), -any(), any(), any()});
  return discs;
}

inline bool same_bits(const std::vector<Disc>& a, const std::vector<Disc>& b) {
  return a.size() == b.size() && std::memcmp(a.data(), b.data(), a.size() * sizeof(Disc)) == 0;
}

}  // namespace carom
