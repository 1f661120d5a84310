#pragma once

#include <array>
#include <cmath>
#include <cstddef>

#include "carom/records.hpp"

namespace carom::core {

/// The largest mass, speed and radius that a world has been given.
struct Scales {
  double mass = 0;
  double speed = 0;
  double length = 0;
};

/// The rates at which lasting contacts add to the sums.
struct SteadyLoad {
  double virial = 0;    ///< M L²/T².
  double on_walls = 0;  ///< M L/T².
};

/// The sums behind the pressure, in blocks of time for its standard error. They are kept in fixed point, so the
/// order in which collisions are added does not show.
struct PressureSums {
  __extension__ using Fixed = __int128;
  static constexpr std::size_t block_count = 32;
  using Blocks = std::array<Fixed, block_count>;

  PressureSums() = default;
  PressureSums(double start_time, const Scales& scales);

  /// Adds r·Δp of a collision between discs.
  void add_virial(double time, double value) { virial[block_at(time)] += fixed(value * per_action); }
  void add_wall_impulse(double time, double value) { wall_impulse[block_at(time)] += fixed(value * per_impulse); }
  /// The integral of m v² over a flight. Needed only where the kinetic energy changes.
  void add_action(double value) { action += fixed(value * per_action); }

  /// Adds a load that lasted from one time to another, to each block by its share of that time.
  void add_steady(double from, double to, SteadyLoad load);

  /// Gives empty sums with the same start and units.
  [[nodiscard]] PressureSums emptied() const;
  void merge(PressureSums other);

  /// Sums per unit time, from the start to `now`.
  [[nodiscard]] Estimate virial_rate(double now) const;
  [[nodiscard]] Estimate wall_force(double now) const;
  [[nodiscard]] double total_action() const { return static_cast<double>(action) / per_action; }

  double start = 0;
  double blocks_per_time = 0x1p400;  ///< A power of two; halved as often as needed to cover the time so far.
  double per_action = 1;             ///< Fixed-point units in one M L²/T.
  double per_impulse = 1;            ///< And in one M L/T.
  Fixed action = 0;
  Blocks virial{};
  Blocks wall_impulse{};

 private:
  static Fixed fixed(double value) { return value < 0x1p62 ? static_cast<std::int64_t>(value) : fixed_large(value); }
  static Fixed fixed_large(double value);

  std::size_t block_at(double time) {
    if ((time - start) * blocks_per_time >= block_count) [[unlikely]] {
      cover(time);
    }
    return static_cast<std::size_t>(static_cast<int>((time - start) * blocks_per_time));
  }
  void cover(double time);
  void coarsen_to(double coarser);
  [[nodiscard]] Estimate rate(Blocks PressureSums::* sums, double per_unit, double now) const;
};

}  // namespace carom::core
