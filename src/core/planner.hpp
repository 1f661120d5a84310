#pragma once

#include <array>

#include "core/engine.hpp"
#include "core/images.hpp"

namespace carom::core {

/// Finds each disc's next event among its neighbours in the grid, for any kind of motion.
template <class Motion>
class Planner {
 public:
  Planner(System& system, Agenda& agenda)
      : motion(system, &agenda.grid),
        system_(system),
        agenda_(agenda),
        layout_(agenda.grid.layout()),
        homes_(agenda.grid.homes().cells()),
        plain_(agenda.grid.is_plain()),
        side_{layout_.x.side, layout_.y.side},
        repeat_{layout_.x.repeat(), layout_.y.repeat()},
        inverse_repeat_(1 / repeat_),
        // Leaving a little late keeps a disc that skims an edge from crossing back and forth at one instant.
        half_(side_ * (0.5 + cell_margin / 8)) {}

  /// From nothing. `fresh` promises that the disc was rewritten just now.
  template <bool fresh>
  void plan(Slot slot) {
    const Body& body = system_.bodies[slot];
    Hit hit = motion.own_event(slot);
    ++agenda_.work.searches;
    Candidates candidates;
    if (is_regular(body) && gather_around(slot, body, candidates)) [[likely]] {
      search<fresh, 8>(slot, candidates, hit);
      if (!plain_) search_covers(slot, hit);
    } else {
      hit = search_slowly(slot, hit);
    }
    Plan& plan = agenda_.plans[slot];
    plan.hit_time = hit.time;
    plan.partner = hit.partner;
    plan.partner_changes = changes_of(hit.partner, slot);
    set_due(slot, plan);
  }

  /// Moves a disc to the next cell, and searches only the cells that come into view.
  void cross(Slot slot) {
    Body& body = system_.bodies[slot];
    Plan& plan = agenda_.plans[slot];
    const int step = 2 * static_cast<int>(plan.exit & 1) - 1;
    const int columns = step & (static_cast<int>(plan.exit >> 1) - 1);
    const int rows = step - columns;
    agenda_.grid.step(slot, body, columns, rows);
    ++agenda_.work.crossings;
    Hit hit{plan.hit_time, plan.partner};
    Candidates candidates;
    if (is_regular(body) && gather_ahead(body, columns, rows, candidates)) [[likely]] {
      search<false, 4>(slot, candidates, hit);
      if (!plain_) search_covers(slot, hit);
    } else {
      hit = search_slowly(slot, hit);
    }
    // A hit that stands keeps the count that it saw, even if that has since made it void.
    const std::uint32_t stands = -static_cast<std::uint32_t>(hit.time == plan.hit_time) &
                                 -static_cast<std::uint32_t>(hit.partner == plan.partner);
    plan.partner_changes = (plan.partner_changes & stands) | (changes_of(hit.partner, slot) & ~stands);
    plan.hit_time = hit.time;
    plan.partner = hit.partner;
    set_due(slot, plan);
  }

  void queue(Slot slot) {
    const Plan& plan = agenda_.plans[slot];
    agenda_.calendar.push({plan.due, slot, plan.partner});
  }

  /// Asks for what the coming events will read, in stages that each use what the one before fetched.
  void prefetch() const {
    const Calendar& calendar = agenda_.calendar;
    const Body* bodies = system_.bodies.data();
    const Slot far = calendar.upcoming(Calendar::lookahead - 1);
    __builtin_prefetch(bodies + far);
    const Partner far_partner = agenda_.plans[far].partner;
    const Slot partner = far_partner < first_obstacle ? far_partner : far;
    __builtin_prefetch(bodies + partner);
    __builtin_prefetch(&agenda_.plans[partner]);

    const Body& middle = bodies[calendar.upcoming(Calendar::lookahead / 2)];
    for (const int row : {layout_.y.wrap(middle.row - 1), int{middle.row}, layout_.y.wrap(middle.row + 1)}) {
      __builtin_prefetch(homes_ + layout_.index(greater(middle.column - 1, 0), row));
      __builtin_prefetch(homes_ + layout_.index(middle.column + 1, row));
    }
  }

  Motion motion;

 private:
  static constexpr std::size_t padding = 8;

  struct Candidates {
    std::array<Slot, std::size_t{9} * (CellLists::capacity + 1) + padding> slots;
    std::size_t count;
  };

  /// All its neighbours are in the homes around it or among the covers of its own.
  [[nodiscard]] bool is_regular(const Body& body) const {
    return plain_ || !(agenda_.grid.is_large(body) || (body.radius > 0 && agenda_.grid.points().in_use()));
  }

  [[nodiscard]] std::uint32_t changes_of(Partner partner, Slot fallback) const {
    return system_.bodies[partner < first_obstacle ? partner : fallback].changes;
  }

  /// Copies whole cells and advances by their counts, so no branch depends on how full they are.
  /// Fails if one of them has spilled.
  template <std::size_t count>
  bool gather(const std::array<std::size_t, count>& cells, Candidates& candidates) const {
    std::size_t size = 0;
    std::uint32_t counts = 0;
#pragma GCC unroll 9
    for (const std::size_t index : cells) {
      const CellLists::Cell& cell = homes_[index];
      using Whole = Slot __attribute__((vector_size(sizeof cell), aligned(alignof(Slot)), may_alias));
      *reinterpret_cast<Whole*>(&candidates.slots[size]) = *reinterpret_cast<const Whole*>(&cell);
      size += cell.count;
      counts |= cell.count;
    }
    candidates.count = size;
    return counts < CellLists::spilled;
  }

  bool gather_around(Slot slot, const Body& body, Candidates& candidates) const {
    const auto left = static_cast<std::size_t>(body.column == 0 ? layout_.x.cells - 1 : body.column - 1);
    const auto right = static_cast<std::size_t>(body.column + 1 == layout_.x.cells ? 0 : body.column + 1);
    const std::size_t below = layout_.index(0, body.row == 0 ? layout_.y.cells - 1 : body.row - 1);
    const std::size_t level = layout_.index(0, body.row);
    const std::size_t above = layout_.index(0, body.row + 1 == layout_.y.cells ? 0 : body.row + 1);
    const std::size_t home = level + body.column;
    if (!gather<9>({below + left, below + body.column, below + right, level + left, level + right, above + left,
                    above + body.column, above + right, home},
                   candidates))
      return false;
    if (!plain_ && body.radius == 0) return true;  // Points are listed elsewhere.
    // Its own cell came last. Dropping the disc itself, if it is first or second there, often saves a vector.
    const CellLists::Cell& own = homes_[home];
    const std::size_t place = own.items[0] == slot ? 0 : 1;
    const Slot drop = -static_cast<Slot>(own.items[place] == slot);
    candidates.slots[candidates.count - own.count + place] =
        (own.items[own.count - 1] & drop) | (own.items[place] & ~drop);
    candidates.count -= drop & 1;
    return true;
  }

  bool gather_ahead(const Body& body, int columns, int rows, Candidates& candidates) const {
    const auto cell = [&](int aside) {
      return layout_.index(layout_.x.wrap(body.column + columns + aside * rows),
                           layout_.y.wrap(body.row + rows + aside * columns));
    };
    return gather<3>({cell(-1), cell(0), cell(1)}, candidates);
  }

  template <bool fresh, int usual>
  void search(Slot slot, Candidates& candidates, Hit& hit) {
    Slot* const end = candidates.slots.data() + candidates.count;
    for (std::size_t i = 0; i < padding; ++i) end[i] = slot;
    agenda_.work.candidates += candidates.count;
    motion.template search<fresh, usual>(slot, candidates.slots.data(), end, hit);
  }

  /// Each party moves at most a cell before one of them searches again.
  [[nodiscard]] Vec2 image_range() const { return Vec2{side_[0], side_[1]} * 2.1; }

  void search_covers(Slot slot, Hit& hit) {
    const CellLists& covers = agenda_.grid.covers();
    if (!covers.in_use()) return;
    const auto others = covers.at(agenda_.grid.home_of(system_.bodies[slot]));
    if (!others.empty()) hit = search_images(slot, others, hit);
  }

  [[gnu::noinline]] CAROM_FLATTEN Hit search_images(Slot slot, std::span<const Partner> others, Hit hit) {
    agenda_.work.candidates += others.size();
    for (const Partner other : others) {
      if (other != slot) lower_by_images(motion, system_, slot, other, image_range(), hit);
    }
    return hit;
  }

  /// For large discs, crowded cells and discs among points.
  [[gnu::noinline]] CAROM_FLATTEN Hit search_slowly(Slot slot, Hit hit) {
    const Body& body = system_.bodies[slot];
    const bool large = agenda_.grid.is_large(body);
    const std::span<const Slot> discs = agenda_.collect_around(body, !system_.laws.allow_overlap, slot, padding);
    const Vec2 inverse = system_.arena.inverse_period();
    const Vec2 reach = Vec2{body.radius, body.radius} + image_range() * 1.5;
    if (large && greater(reach.x * inverse.x, reach.y * inverse.y) > 0.5) {
      hit = search_images(slot, discs, hit);  // More than one image is in range.
    } else {
      motion.template search<false, 4>(slot, discs.data(), discs.data() + discs.size(), hit);
    }
    return search_images(slot, agenda_.near_others, hit);
  }

  void set_due(Slot slot, Plan& plan) const {
    const Body& body = system_.bodies[slot];
    const Double2 centre = (Double2{static_cast<double>(body.column), static_cast<double>(body.row)} + 0.5) * side_;
    Double2 from_centre = motion.position(slot) - centre;
    from_centre -= rounded(from_centre * inverse_repeat_) * repeat_;
    const auto [wait, heading] = motion.departure(slot, from_centre, half_);
    const double exit_time = system_.now + greater(lesser(wait[0], wait[1]), 0.0);
    const auto sideways = static_cast<std::uint32_t>(heading[0] > 0);
    const auto upright = 2 + static_cast<std::uint32_t>(heading[1] > 0);
    const std::uint32_t side = sideways + ((upright - sideways) & -static_cast<std::uint32_t>(wait[1] < wait[0]));
    plan.exit = side + ((Plan::stays - side) & -static_cast<std::uint32_t>(plan.hit_time <= exit_time));
    plan.due = lesser(plan.hit_time, exit_time);
  }

  System& system_;
  Agenda& agenda_;
  GridLayout layout_;
  const CellLists::Cell* homes_;
  bool plain_;
  Double2 side_;
  Double2 repeat_;
  Double2 inverse_repeat_;
  Double2 half_;
};

}  // namespace carom::core
