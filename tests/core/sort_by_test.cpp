#include "core/base/sort_by.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <random>

namespace carom::core {
namespace {

TEST(SortBy, AgreesWithAStableSort) {
  using Item = std::array<double, 3>;
  const auto one_key = [](const Item& item) { return item[0]; };
  const auto two_keys = [](const Item& item) { return std::pair(item[0], item[1]); };
  for (const unsigned count : {0U, 1U, 2U, 17U, 1000U}) {
    std::mt19937 random(count);
    const auto digit = [&] { return static_cast<double>(random() % 7) - 3; };
    std::vector<Item> items(count);
    for (unsigned i = 0; i < count; ++i) items[i] = {digit(), digit(), static_cast<double>(i)};

    const auto check = [&](auto key) {
      std::vector<Item> sorted = items;
      std::vector<Item> expected = items;
      sort_by(sorted, key);
      std::ranges::stable_sort(expected, {}, key);
      EXPECT_EQ(sorted, expected);
    };
    check(one_key);
    check(two_keys);
  }
}

}  // namespace
}  // namespace carom::core
