#pragma once

#include <span>
#include <vector>

#include "core/fast/rounds/worklist.hpp"

namespace carom::core {

/// Says which discs could touch before either leaves its home, and writes them out as probes.
/// - With cells, a home is a cell, and a disc's neighbours are those in the nine cells around it.
/// - With lists, a home is a round shell, and each disc lists the discs whose homes are near. The cells then hold the
///   shells' centres, and are read only when a disc moves its shell.
class Neighbours {
 public:
  void reset(const RoundsKernel& kernel, const RoundsLayout& layout, std::size_t slots);

  /// Gives each seeker its first home, and probes the neighbours that came before it.
  ProbeView enter(std::span<const Seeker> seekers);
  /// Gives each seeker the home in which it now is, and probes the neighbours that are new to it.
  ProbeView move(std::span<const Seeker> seekers);
  /// Probes all of each seeker's neighbours. The probes of each of these three calls hold until the next.
  ProbeView probe(std::span<const Seeker> seekers);

  /// Asks for what `probe` will read first of these discs.
  void prefetch(std::span<const ShortSlot> discs) const;

  [[nodiscard]] const Home* homes() const { return homes_.data(); }
  /// Whether some neighbours found no room. Nothing that it says holds after that.
  [[nodiscard]] bool overflowed() const { return overflowed_; }

 private:
  /// A few slots, and their count in the last place. Unused places hold no disc.
  template <std::size_t places>
  struct alignas(2 * places) SlotSet {
    static constexpr std::size_t capacity = places - 1;
    std::array<ShortSlot, capacity> slots;
    ShortSlot count;

    bool insert(ShortSlot slot);
    void erase(ShortSlot slot, ShortSlot no_disc);
    [[nodiscard]] bool contains(ShortSlot slot) const;
  };
  using Cell = SlotSet<8>;
  using List = SlotSet<16>;

  static constexpr std::size_t most_strays = 8;
  static constexpr std::size_t most_gathered = 9 * Cell::capacity + most_strays;

  Cell& cell_of(const Home& home) { return cells_[static_cast<std::size_t>(cell_index(home))]; }
  const Home* find_homes(std::span<const Seeker> seekers);
  void settle(ShortSlot disc, const Home& home);
  void unsettle(ShortSlot disc);
  // These write slots to `out`, and return their end.
  ShortSlot* gather_around(const Home& home, ShortSlot* out) const;
  ShortSlot* gather_slowly(const Home& home, const Home* old, ShortSlot* out) const;
  ShortSlot* gather_ahead(const Home& home, const Home& old, ShortSlot* out) const;
  ShortSlot* relist(ShortSlot disc, const Home& home, ShortSlot* out);
  template <class Gather>
  ProbeView write_probes(std::span<const Seeker> seekers, Gather&& gather);

  const RoundsKernel* kernel_ = nullptr;
  RoundsLayout layout_;
  ShortSlot no_disc_ = 0;
  AlignedVector<Home> homes_;
  AlignedVector<Cell> cells_;
  AlignedVector<List> lists_;
  std::ptrdiff_t across_ = 0;      ///< Cells in a row.
  std::vector<ShortSlot> strays_;  ///< The rare discs whose cells were full.
  bool overflowed_ = false;

  Worklist<Home> new_homes_;
  Worklist<ShortSlot> candidates_;
  Worklist<std::uint32_t> owners_;
};

}  // namespace carom::core
