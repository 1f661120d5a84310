#include <algorithm>
#include <numbers>

#include "core/share_out.hpp"
#include "core/tiles.hpp"

namespace carom::core {
namespace {

constexpr double discs_per_tile = 16'000;
constexpr std::size_t least_discs_for_threads = 30'000;
constexpr std::size_t least_discs_for_cache = 50'000;
/// With fewer collisions per disc in a window, setting tiles up costs more than they save.
constexpr double least_collisions_per_window = 0.8;

/// What the sizes of tiles and windows are estimated from.
struct Census {
  double discs = 0;
  double radii = 0;
  double area = 0;
  double squared_speeds = 0;
  double top_radius = 0;
  double top_squared_speed = 0;
  Region bounds{{never, never}, {-never, -never}};

  void include(const Census& other) {
    discs += other.discs;
    radii += other.radii;
    area += other.area;
    squared_speeds += other.squared_speeds;
    top_radius = std::max(top_radius, other.top_radius);
    top_squared_speed = std::max(top_squared_speed, other.top_squared_speed);
    bounds.from = {std::min(bounds.from.x, other.bounds.from.x), std::min(bounds.from.y, other.bounds.from.y)};
    bounds.to = {std::max(bounds.to.x, other.bounds.to.x), std::max(bounds.to.y, other.bounds.to.y)};
  }
};

Census take_census(const System& system, unsigned threads) {
  std::vector<Census> parts(threads);
  share_out(threads, threads, [&](std::size_t part, std::size_t /*thread*/) {
    Census census;
    const auto end = static_cast<Slot>(system.bodies.size() * (part + 1) / threads);
    for (auto slot = static_cast<Slot>(system.bodies.size() * part / threads); slot < end; ++slot) {
      const Body& body = system.bodies[slot];
      if (body.removed()) continue;
      const double squared_speed = dot(body.velocity, body.velocity);
      const Vec2 position = system.position(slot);
      census.include({1,
                      body.radius,
                      std::numbers::pi * body.radius * body.radius,
                      squared_speed,
                      body.radius,
                      squared_speed,
                      {position, position}});
    }
    parts[part] = census;
  });
  Census whole;
  for (const Census& part : parts) whole.include(part);
  // Along a periodic axis the tiles must divide the period.
  for (const auto axis : {&Vec2::x, &Vec2::y}) {
    if (system.arena.period().*axis == 0) continue;
    whole.bounds.from.*axis = 0;
    whole.bounds.to.*axis = system.arena.period().*axis;
  }
  return whole;
}

struct Sizing {
  Cut cut;
  double halo = 0;            ///< L.
  double window = 0;          ///< T.
  double collision_rate = 0;  ///< Per disc, 1/T.
  bool pays = false;
};

Cut cut_for(const System& system, const Census& census, unsigned threads) {
  const Vec2 extent = census.bounds.to - census.bounds.from;
  const double tiles = std::max<double>(census.discs / discs_per_tile, threads);
  const double rows = std::clamp(std::round(std::sqrt(tiles * extent.y / extent.x)), 1.0, tiles);
  auto columns = static_cast<unsigned>(std::ceil(tiles / std::floor(rows)));
  // With few tiles, threads would idle unless each gets as many.
  while (tiles < 8 * threads && columns * static_cast<unsigned>(rows) % threads != 0) ++columns;
  return {{census.bounds.from.x, census.bounds.to.x, static_cast<int>(columns), system.arena.period().x > 0},
          {census.bounds.from.y, census.bounds.to.y, static_cast<int>(rows), system.arena.period().y > 0},
          2 * census.top_radius * (1 + cell_margin)};
}

Sizing size_tiles(const System& system, unsigned threads, double caution, double bustle) {
  const Census census = take_census(system, threads);
  const Vec2 extent = census.bounds.to - census.bounds.from;
  const double area = extent.x * extent.y;
  if (census.discs == 0 || !(area > 0) || census.radii == 0 || census.squared_speeds == 0) return {};
  const double spacing = std::sqrt(area / census.discs);
  const double diameter = 2 * census.radii / census.discs;
  const double thermal_speed = std::sqrt(census.squared_speeds / census.discs / 2);
  const double packing = std::min(census.area / area, 0.85);
  const double contact_value = (1 - 7 * packing / 16) / ((1 - packing) * (1 - packing));  // Henderson's.

  Sizing sizing{cut_for(system, census, threads)};
  sizing.collision_rate =
      bustle * 2 * std::sqrt(std::numbers::pi) * diameter * contact_value * thermal_speed / (spacing * spacing);
  // A disturbance is carried by the fastest discs, and jumps a diameter at each collision. The factors are measured.
  const double spread = caution * (3 * thermal_speed + 1.8 * diameter * sizing.collision_rate);
  // The halo's share of the work grows with the window, and the set-up's share shrinks; this balances them.
  const double side = std::min(sizing.cut.x.width(), sizing.cut.y.width());
  const double reach = std::sqrt(0.3 * side * spread / sizing.collision_rate);
  sizing.window = reach / spread;
  sizing.halo = reach + sizing.cut.band + 1.5 * spacing + 2 * thermal_speed / sizing.collision_rate;
  const bool has_bullet = census.top_squared_speed > 400 * thermal_speed * thermal_speed;
  sizing.pays =
      sizing.halo < side / 4 && !has_bullet && sizing.window * sizing.collision_rate >= least_collisions_per_window;
  return sizing;
}

}  // namespace

Stop TileScheduler::advance(Engine& engine, double until, unsigned threads, const KeepGoing& keep_going) {
  System& system = engine.system;
  const auto serially = [&](double time) { return engine.advance(time, Engine::unlimited, keep_going); };
  if (system.bodies.size() < least_discs_for_threads || system.laws.accelerates()) return serially(until);
  threads = thread_count(threads);
  if (threads == 1 && system.bodies.size() < least_discs_for_cache) return serially(until);

  std::vector<Engine> workers;
  for (;;) {
    if (until - std::max(system.now, serial_until_) <= least_span_) return serially(until);
    if (system.now < serial_until_) {
      if (const Stop stop = serially(serial_until_); stop != Stop::reached) return stop;
    }
    const Sizing sizing = size_tiles(system, threads, caution_, bustle_);
    if (sizing.collision_rate == 0) return serially(until);
    least_span_ = least_collisions_per_window / sizing.collision_rate;
    const double span = until - system.now;
    if (span <= least_span_) return serially(until);

    const double start = system.now;
    const double windows = std::ceil(span / sizing.window - 0.1);
    const double end = windows <= 1 ? until : start + span / windows;
    const TileStats before = stats;
    const std::uint64_t collisions_before = system.counts.collisions;
    const bool worth_trying = sizing.pays && end > start;
    if (worth_trying) {
      engine.release();
      workers.resize(threads);
    }
    if (!worth_trying || !run_window(system, sizing.cut, sizing.halo, end, workers, stats)) {
      caution_ = worth_trying ? caution_ * 1.5 : std::max(1.0, caution_ / 1.2);
      setbacks_ = 2 * setbacks_ + 1;
      serial_until_ = std::max(start + 2 * setbacks_ * least_span_, std::nextafter(start, never));
      continue;
    }
    setbacks_ /= 2;
    const double redone =
        static_cast<double>(stats.tiles_redone - before.tiles_redone) / static_cast<double>(sizing.cut.size());
    caution_ = std::max(0.5, caution_ * std::min(0.99 + 0.3 * redone, 1.3));
    const double expected = sizing.collision_rate * (end - start) * static_cast<double>(system.bodies.size()) / 2;
    // Slow to believe in a lull, such as that of a lattice about to melt: too long a window costs more than too short.
    bustle_ *= std::clamp(static_cast<double>(system.counts.collisions - collisions_before) / expected, 0.85, 4.0);
    if (end == until) return Stop::reached;
    if (keep_going && !keep_going(end)) return Stop::interrupted;
  }
}

}  // namespace carom::core
