#pragma once

#include <optional>
#include <string>
#include <vector>

#include "carom/world.hpp"
#include "core/fast/tiles.hpp"
#include "core/loop/engine.hpp"
#include "core/world/overlap.hpp"

namespace carom {

struct World::State {
  core::Engine engine;
  DiscId next_id = 0;
  core::Scales scales;
  double energy_given = 0;  ///< At the start and by edits.
  std::vector<Collision> records;
  unsigned threads = 0;
#ifndef __wasm__
  core::TileScheduler scheduler;
#endif

  [[nodiscard]] const std::vector<DiscId>& ids() const { return engine.system.ids; }
  [[nodiscard]] std::size_t size() const { return ids().size() - engine.system.removed; }
  [[nodiscard]] std::optional<core::Slot> slot_of(DiscId id) const;
  [[nodiscard]] Disc disc_in(core::Slot slot) const;
  [[nodiscard]] Spin spin_in(core::Slot slot) const;
  [[nodiscard]] double angle_in(core::Slot slot) const;
  /// Twice the kinetic energy of a disc's spin, per mass.
  [[nodiscard]] double spin_energy_in(core::Slot slot) const;
  /// A disc's kinetic and potential energy.
  [[nodiscard]] double energy_of(core::Slot slot) const;
  [[nodiscard]] double total_energy() const;

  /// Writes a disc into a slot as of now.
  void store(core::Slot slot, const Disc& disc, const Spin& spin, double angle);
  /// Checks and makes a change to one disc. Without a `spin`, it keeps its own.
  Result<void> edit(DiscId id, const Disc& disc, const std::optional<Spin>& spin);
  /// Checks that there is cloth, and such a ball on it.
  [[nodiscard]] Result<void> check_ball(DiscId id) const;
  [[nodiscard]] Result<void> check_can_rest() const;
  void restart_sums();
  /// Moves the engine's records here, with ids in place of slots.
  void hand_over_records();

  /// "disc 3 overlaps peg 0 by 12% of ...". The overlap's own disc is called `subject`.
  [[nodiscard]] Error describe(const core::Overlap& overlap, const std::string& subject) const;
  /// What `allow_overlap` cannot excuse: a disc outside the box or too large for it.
  [[nodiscard]] static const char* misfit(const core::Obstacles& obstacles, const Disc& disc);
  /// Checks every disc against the box, and all but the last `trusted` against the obstacles and the others.
  Result<void> check_fit(std::size_t trusted = 0);
};

}  // namespace carom
