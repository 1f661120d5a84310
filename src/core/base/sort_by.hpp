#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace carom::core {

/// An item's keys, and its place before sorting. They are compared in that order.
struct SortEntry {
  SortEntry(double key, std::size_t index) : first(key), place(index) {}
  SortEntry(std::pair<double, double> keys, std::size_t index) : first(keys.first), second(keys.second), place(index) {}

  double first;
  double second = 0;
  std::size_t place;
};

void sort_entries(std::span<SortEntry> entries);

/// Sorts items by a number or a pair of numbers, keeping the order of those that tie. One copy of `std::sort` serves
/// every type, since each would add kilobytes to a web page's download.
template <class Item, class Key>
void sort_by(std::vector<Item>& items, Key key) {
  std::vector<SortEntry> entries;
  entries.reserve(items.size());
  for (const Item& item : items) entries.emplace_back(key(item), entries.size());
  sort_entries(entries);
  const std::vector<Item> unsorted = items;
  for (std::size_t i = 0; i < items.size(); ++i) items[i] = unsorted[entries[i].place];
}

inline void sort_numbers(std::vector<double>& numbers) {
  sort_by(numbers, [](double number) { return number; });
}

}  // namespace carom::core
