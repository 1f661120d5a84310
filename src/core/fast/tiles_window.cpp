#include <algorithm>
#include <chrono>
#include <tuple>
#include <utility>

#include "core/base/parallel_for.hpp"
#include "core/fast/tiles.hpp"

namespace carom::core {
namespace {

constexpr int most_widenings = 3;
constexpr double widening = 1.5;

/// A disc's state at the end of the window, as the tile in which it ended has it.
struct FinalState {
  Vec2 position;
  Vec2 velocity;
  double time;
  Slot slot;
};

struct Tile {
  bool pending = true;
  bool stuck = false;
  SeamLog seam_log;
  std::vector<FinalState> outcomes;
  std::vector<Slot> changed_rows;  ///< Those among `outcomes` whose optional columns changed.
  Columns rows;                    ///< Their new values, in the same order.
  std::vector<Collision> records;
  Counts counts;
  PressureSums sums;
};

class Window {
 public:
  Window(System& system, const Tiling& tiling, double until, std::vector<Engine>& workers, TileStats& stats)
      : system_(system), tiling_(tiling), until_(until), workers_(workers), stats_(stats), tiles_(tiling.size()) {}

  bool run(double halo) {
    stats_.tiles += tiles_.size();
    for (int widenings = 0;; ++widenings, halo *= widening) {
      sort_into_tiles(halo);
      in_parallel(tiles_.size(), [&](std::size_t tile, std::size_t thread) {
        if (tiles_[tile].pending) run_tile(tile, halo, workers_[thread]);
      });
      if (!check_seams()) return false;
      const auto failed = static_cast<std::size_t>(std::ranges::count_if(tiles_, &Tile::pending));
      if (failed == 0) break;
      if (widenings == most_widenings) return false;
      stats_.tiles_redone += failed;
    }
    commit();
    return true;
  }

 private:
  template <class Job>
  void in_parallel(std::size_t count, const Job& job) {
    const auto start = std::chrono::steady_clock::now();
    parallel_for(count, workers_.size(), job);
    stats_.parallel_seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }

  /// Each thread takes a run of slots, so a tile's lists joined end to end are in slot order, and ties break alike.
  void sort_into_tiles(double halo) {
    members_.assign(workers_.size(), std::vector<std::vector<Slot>>(tiles_.size()));
    const std::size_t slots = system_.bodies.size();
    in_parallel(members_.size(), [&](std::size_t part, std::size_t /*thread*/) {
      const auto end = static_cast<Slot>(slots * (part + 1) / members_.size());
      for (auto slot = static_cast<Slot>(slots * part / members_.size()); slot < end; ++slot) {
        if (system_.bodies[slot].removed()) continue;
        const Vec2 position = system_.obstacles.wrapped(system_.position(slot));
        tiling_.y.for_each_near(position.y, halo, [&](int row) {
          tiling_.x.for_each_near(position.x, halo, [&](int column) {
            const std::size_t tile = tiling_.index(column, row);
            if (tiles_[tile].pending) members_[part][tile].push_back(slot);
          });
        });
      }
    });
  }

  std::vector<Slot> load(std::size_t index, System& local) const {
    std::vector<Slot> slots;
    for (const auto& part : members_) slots.insert(slots.end(), part[index].begin(), part[index].end());
    local.bodies.resize(slots.size());
    constexpr std::size_t ahead = 24;
    for (std::size_t i = 0; i < slots.size(); ++i) {
      if (i + ahead < slots.size()) __builtin_prefetch(&system_.bodies[slots[i + ahead]]);
      local.bodies[i] = system_.bodies[slots[i]];
      local.bodies[i].changes = 0;
    }
    local.now = system_.now;
    local.counts = {};
    local.futile_contacts = 0;
    local.pile = {};
    local.recording = system_.recording;
    local.records.clear();
    for_each_column(
        [&](auto& to, const auto& from) {
          to.resize(from.empty() ? 0 : slots.size());
          for (std::size_t i = 0; i < to.size(); ++i) to[i] = from[slots[i]];
        },
        local, system_);
    local.sums = system_.sums.emptied();
    return slots;
  }

  void keep_changed_row(Tile& tile, const System& local, Slot local_slot, Slot slot) const {
    bool changed = false;
    for_each_column(
        [&](const auto& now, const auto& then) { changed |= !now.empty() && now[local_slot] != then[slot]; }, local,
        system_);
    if (!changed) return;
    tile.changed_rows.push_back(slot);
    for_each_column(
        [&](auto& rows, const auto& column) {
          if (!column.empty()) rows.push_back(column[local_slot]);
        },
        tile.rows, local);
  }

  void run_tile(std::size_t index, double halo, Engine& engine) {
    Tile& tile = tiles_[index];
    System& local = engine.system;
    const std::vector<Slot> slots = load(index, local);
    tile.seam_log = tiling_.seam_log_for(index, system_.now);
    local.seam_log = &tile.seam_log;
    const Vec2 reach = Vec2{tiling_.x.width() / 2 + halo, tiling_.y.width() / 2 + halo};
    engine.start_afresh(Region{tile.seam_log.centre - reach, tile.seam_log.centre + reach});
    tile.stuck = engine.advance(until_) != Stop::reached;
    local.seam_log = nullptr;

    tile.outcomes.clear();
    tile.changed_rows.clear();
    tile.rows = {};
    tile.outcomes.reserve(slots.size());
    for (Slot slot = 0; slot < slots.size(); ++slot) {
      const Body& body = local.bodies[slot];
      tile.seam_log.note(slot, body, until_, local.obstacles);
      if (body.changes > 0 && tile.seam_log.owns(local.obstacles.wrapped(body.position_at(until_)))) {
        tile.outcomes.push_back({body.position, body.velocity, body.time, slots[slot]});
        keep_changed_row(tile, local, slot, slots[slot]);
      }
    }
    for (Leg& leg : tile.seam_log.legs) leg.slot = slots[leg.slot];
    for (Collision& record : local.records) {
      record.a = slots[record.a];
      if (record.b_is == Party::disc) record.b = slots[record.b];
    }
    tile.records = local.records;
    tile.counts = local.counts;
    tile.sums = local.sums;
  }

  /// Marks the tiles to redo. Returns false if no halo would do: the order of contacts chained at one instant is
  /// known only to the serial engine, and matters along a seam and in the records.
  bool check_seams() {
    enum class Verdict : std::uint8_t { same, different, chained };
    const std::vector<Seam> seams = tiling_.seams();
    std::vector<Verdict> verdicts(seams.size(), Verdict::same);
    in_parallel(seams.size(), [&](std::size_t index, std::size_t /*thread*/) {
      const Seam& seam = seams[index];
      if (!tiles_[seam.first].pending && !tiles_[seam.second].pending) return;
      const auto seen_by = [&](std::size_t tile) {
        return tiling_.legs_along(seam, tiles_[tile].seam_log.legs, system_.now, system_.obstacles);
      };
      const std::vector<Leg> legs = seen_by(seam.first);
      if (legs != seen_by(seam.second)) {
        verdicts[index] = Verdict::different;
      } else if (std::ranges::any_of(legs, [](const Leg& leg) { return leg.from == leg.until; })) {
        verdicts[index] = Verdict::chained;
      }
    });
    for (Tile& tile : tiles_) {
      if (tile.stuck || (tile.seam_log.chained && system_.recording)) return false;
      tile.pending = false;
    }
    for (std::size_t index = 0; index < seams.size(); ++index) {
      if (verdicts[index] == Verdict::chained) return false;
      if (verdicts[index] == Verdict::same) continue;
      tiles_[seams[index].first].pending = tiles_[seams[index].second].pending = true;
    }
    return true;
  }

  void commit() {
    in_parallel(tiles_.size(), [&](std::size_t index, std::size_t /*thread*/) {
      for (const FinalState& outcome : tiles_[index].outcomes) {
        Body& body = system_.bodies[outcome.slot];
        body.position = outcome.position;
        body.velocity = outcome.velocity;
        body.time = outcome.time;
      }
    });
    const auto first_record = static_cast<std::ptrdiff_t>(system_.records.size());
    for (const Tile& tile : tiles_) {
      system_.counts.collisions += tile.counts.collisions;
      system_.counts.obstacle_collisions += tile.counts.obstacle_collisions;
      system_.counts.approximated_collisions += tile.counts.approximated_collisions;
      system_.sums.merge(tile.sums);
      for_each_column(
          [&](auto& column, const auto& rows) {
            for (std::size_t i = 0; i < rows.size(); ++i) column[tile.changed_rows[i]] = rows[i];
          },
          system_, tile.rows);
      system_.records.insert(system_.records.end(), tile.records.begin(), tile.records.end());
    }
    // With no chains, a disc has at most one contact at an instant.
    std::sort(system_.records.begin() + first_record, system_.records.end(),
              [](const Collision& a, const Collision& b) { return std::tie(a.time, a.a) < std::tie(b.time, b.a); });
    system_.now = until_;
  }

  System& system_;
  const Tiling& tiling_;
  double until_;
  std::vector<Engine>& workers_;
  TileStats& stats_;
  std::vector<Tile> tiles_;
  std::vector<std::vector<std::vector<Slot>>> members_;  ///< By run of slots, then by tile.
};

}  // namespace

bool run_window(System& system, const Tiling& tiling, double halo, double until, std::vector<Engine>& workers,
                TileStats& stats) {
  for (Engine& worker : workers) {
    worker.system.obstacles = system.obstacles;
    worker.system.laws = system.laws;
  }
  const bool stands = Window(system, tiling, until, workers, stats).run(halo);
  ++stats.windows;
  stats.windows_abandoned += stands ? 0 : 1;
  return stands;
}

}  // namespace carom::core
