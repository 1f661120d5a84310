#pragma once

#include <cmath>
#include <vector>

#include "core/search/grid.hpp"
#include "core/state/system.hpp"

namespace carom::core {

/// The thresholds of lasting contact for one disc. All follow from its rest speed, which by default goes as the square
/// root of gravity times its radius, so a scene behaves alike in any units.
struct RestScale {
  RestScale(const Laws& laws, double radius)
      : natural(std::sqrt(laws.gravity_strength * greater(radius, laws.least_radius))),
        speed(laws.elastic() ? negligible() : (laws.rest_speed_given ? laws.rest_speed : 0.05 * natural)),
        fall_time(speed / laws.gravity_strength) {}

  /// A speed that is no more than rounding would leave.
  [[nodiscard]] double negligible() const { return 1e-5 * natural; }
  /// Level ground is smooth: it stops only a disc slower than this.
  [[nodiscard]] double drift_speed() const { return 0.2 * speed; }
  [[nodiscard]] double sleep_speed() const { return 2 * speed; }
  [[nodiscard]] double wake_speed() const { return 3 * speed; }
  /// Anything this near counts as touching: four times the height of a hop at the rest speed.
  [[nodiscard]] double gap() const { return 2 * speed * fall_time; }
  /// A disc that stays this near one spot for `dwell_time` is held by something.
  [[nodiscard]] double dwell_distance() const { return 4 * gap(); }
  [[nodiscard]] double dwell_time() const { return 40 * fall_time; }

  /// So short that only a jammed disc has many contacts in it.
  [[nodiscard]] double moment() const { return 0.05 * fall_time; }

  double natural;    ///< L/T.
  double speed;      ///< L/T. Pressed contacts part no slower.
  double fall_time;  ///< T, to gain that speed.
};

/// Whether a surface with this normal lies square to gravity.
inline bool is_level(const Laws& laws, Vec2 normal) {
  return std::abs(cross(laws.gravity, normal)) < 1e-9 * laws.gravity_strength * taxicab(normal);
}

/// A slow contact counts as this many rattles, and a fast one as one: a light disc under a heavy one rightly has many.
inline constexpr std::uint32_t slow_rattle = 256;
/// A disc with this many rattles in one moment is pinched between things, and stops bouncing off fixed ones.
inline constexpr std::uint32_t rattles_when_pinched = 64 * slow_rattle;
/// With this many it is jammed, and is put to sleep where it is.
inline constexpr std::uint32_t rattles_when_jammed = 512 * slow_rattle;

/// Puts discs to sleep and wakes them. Without a grid, it looks at every disc and part.
class Rest {
 public:
  Rest(System& system, const Grid* grid) : system_(system), grid_(grid) {}

  /// Rewrites a disc's stored state as of now.
  void bring_to_now(Slot slot);
  void set_flying(Slot slot);
  /// Brings a disc's stored state up to now, and sets it flying.
  void launch(Slot slot);

  /// After a contact: sleeps if it is slow and held up by fixed things, or has long been held by anything, or is
  /// jammed. Returns whether it changed the disc's motion.
  bool try_to_sleep(Slot slot, double closing_speed, bool met_something_fixed);
  /// It touches level ground, and nothing else but `partner`.
  bool stands_free(Slot slot, Slot partner);
  /// The timer of a sleeper that rests on waking discs.
  void look_again(Slot slot);
  /// Wakes a sleeper, and all that it alone held up. They are appended to `System::disturbed`.
  void wake(Slot slot);

  /// Features that may lie within `gap` of a disc.
  template <class Visit>
  void for_each_part_near(Slot slot, double gap, Visit&& visit) {
    collect_near(slot, gap, near_);
    for (const Partner other : near_) {
      if (other >= first_obstacle) visit(other);
    }
  }

 private:
  enum class Held : std::uint8_t { not_at_all, by_waking_discs, firmly };

  void collect_near(Slot slot, double gap, std::vector<Partner>& near) const;
  template <class Visit>
  void for_each_touch(Slot slot, std::vector<Partner>& near, Visit&& visit) const;
  Held how_held(Slot slot);

  System& system_;
  const Grid* grid_;
  std::vector<Partner> near_;
  std::vector<Partner> near_woken_;
};

}  // namespace carom::core
