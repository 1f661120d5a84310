#include <algorithm>
#include <numbers>

#include "core/base/parallel_for.hpp"
#include "core/fast/allow_list.hpp"
#include "core/fast/tiles.hpp"

namespace carom::core {
namespace {

constexpr double discs_per_tile = 16'000;
constexpr std::size_t least_discs_for_threads = 30'000;
constexpr std::size_t least_discs_for_cache = 50'000;
/// With fewer collisions per disc in a window, setting tiles up costs more than they save.
constexpr double least_collisions_per_window = 0.8;

/// What the sizes of tiles and windows are estimated from.
struct Statistics {
  double discs = 0;
  double radii = 0;
  double area = 0;
  double squared_speeds = 0;
  double top_radius = 0;
  double top_squared_speed = 0;
  Region bounds{{never, never}, {-never, -never}};

  void include(const Statistics& other) {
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

Statistics gather_statistics(const System& system, unsigned threads) {
  std::vector<Statistics> parts(threads);
  parallel_for(threads, threads, [&](std::size_t part, std::size_t /*thread*/) {
    Statistics statistics;
    const auto end = static_cast<Slot>(system.bodies.size() * (part + 1) / threads);
    for (auto slot = static_cast<Slot>(system.bodies.size() * part / threads); slot < end; ++slot) {
      const Body& body = system.bodies[slot];
      if (body.removed()) continue;
      const double squared_speed = dot(body.velocity, body.velocity);
      const Vec2 position = system.position(slot);
      statistics.include({1,
                          body.radius,
                          std::numbers::pi * body.radius * body.radius,
                          squared_speed,
                          body.radius,
                          squared_speed,
                          {position, position}});
    }
    parts[part] = statistics;
  });
  Statistics whole;
  for (const Statistics& part : parts) whole.include(part);
  // Along a periodic axis the tiles must divide the period.
  for (const auto axis : {&Vec2::x, &Vec2::y}) {
    if (system.obstacles.period().*axis == 0) continue;
    whole.bounds.from.*axis = 0;
    whole.bounds.to.*axis = system.obstacles.period().*axis;
  }
  return whole;
}

struct Sizing {
  Tiling tiling;
  double halo = 0;            ///< L.
  double window = 0;          ///< T.
  double collision_rate = 0;  ///< Per disc, 1/T.
  bool pays = false;
};

Tiling tiling_for(const System& system, const Statistics& statistics, unsigned threads) {
  const Vec2 extent = statistics.bounds.to - statistics.bounds.from;
  const double tiles = std::max<double>(statistics.discs / discs_per_tile, threads);
  const double rows = std::clamp(std::round(std::sqrt(tiles * extent.y / extent.x)), 1.0, tiles);
  auto columns = static_cast<unsigned>(std::ceil(tiles / std::floor(rows)));
  // With few tiles, threads would idle unless each gets as many.
  while (tiles < 8 * threads && columns * static_cast<unsigned>(rows) % threads != 0) ++columns;
  return {
      {statistics.bounds.from.x, statistics.bounds.to.x, static_cast<int>(columns), system.obstacles.period().x > 0},
      {statistics.bounds.from.y, statistics.bounds.to.y, static_cast<int>(rows), system.obstacles.period().y > 0},
      2 * statistics.top_radius * (1 + cell_margin)};
}

Sizing size_tiles(const System& system, unsigned threads, double spread_factor, double rate_factor) {
  const Statistics statistics = gather_statistics(system, threads);
  const Vec2 extent = statistics.bounds.to - statistics.bounds.from;
  const double area = extent.x * extent.y;
  if (statistics.discs == 0 || !(area > 0) || statistics.radii == 0 || statistics.squared_speeds == 0) return {};
  const double spacing = std::sqrt(area / statistics.discs);
  const double diameter = 2 * statistics.radii / statistics.discs;
  const double thermal_speed = std::sqrt(statistics.squared_speeds / statistics.discs / 2);
  const double packing = std::min(statistics.area / area, 0.85);
  const double contact_value = (1 - 7 * packing / 16) / ((1 - packing) * (1 - packing));  // Henderson's.

  Sizing sizing{tiling_for(system, statistics, threads)};
  sizing.collision_rate =
      rate_factor * 2 * std::sqrt(std::numbers::pi) * diameter * contact_value * thermal_speed / (spacing * spacing);
  // A disturbance is carried by the fastest discs, and jumps a diameter at each collision. The factors are measured.
  const double spread = spread_factor * (3 * thermal_speed + 1.8 * diameter * sizing.collision_rate);
  // The halo's share of the work grows with the window, and the set-up's share shrinks; this balances them.
  const double side = std::min(sizing.tiling.x.width(), sizing.tiling.y.width());
  const double reach = std::sqrt(0.3 * side * spread / sizing.collision_rate);
  sizing.window = reach / spread;
  sizing.halo = reach + sizing.tiling.band + 1.5 * spacing + 2 * thermal_speed / sizing.collision_rate;
  const bool has_bullet = statistics.top_squared_speed > 400 * thermal_speed * thermal_speed;
  sizing.pays =
      sizing.halo < side / 4 && !has_bullet && sizing.window * sizing.collision_rate >= least_collisions_per_window;
  return sizing;
}

}  // namespace

Stop TileScheduler::advance(Engine& engine, double until, unsigned threads, const KeepGoing& keep_going) {
  System& system = engine.system;
  const auto serially = [&](double time) { return engine.advance(time, Engine::unlimited, keep_going); };
  if (system.bodies.size() < least_discs_for_threads) return serially(until);
  threads = thread_count(threads);
  if (threads == 1 && system.bodies.size() < least_discs_for_cache) return serially(until);

  std::vector<Engine> workers;
  for (;;) {
    if (until - std::max(system.now, serial_until_) <= least_span_) return serially(until);
    if (system.now < serial_until_) {
      if (const Stop stop = serially(serial_until_); stop != Stop::reached) return stop;
    }
    if (!is_plain_flight(system)) return serially(until);
    const Sizing sizing = size_tiles(system, threads, spread_factor_, rate_factor_);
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
    if (!worth_trying || !run_window(system, sizing.tiling, sizing.halo, end, workers, stats)) {
      spread_factor_ = worth_trying ? spread_factor_ * 1.5 : std::max(1.0, spread_factor_ / 1.2);
      backoff_ = 2 * backoff_ + 1;
      serial_until_ = std::max(start + 2 * backoff_ * least_span_, std::nextafter(start, never));
      continue;
    }
    backoff_ /= 2;
    const double redone =
        static_cast<double>(stats.tiles_redone - before.tiles_redone) / static_cast<double>(sizing.tiling.size());
    spread_factor_ = std::max(0.5, spread_factor_ * std::min(0.99 + 0.3 * redone, 1.3));
    const double expected = sizing.collision_rate * (end - start) * static_cast<double>(system.bodies.size()) / 2;
    // Slow to believe in a lull, such as that of a lattice about to melt: too long a window costs more than too short.
    rate_factor_ *= std::clamp(static_cast<double>(system.counts.collisions - collisions_before) / expected, 0.85, 4.0);
    if (end == until) return Stop::reached;
    if (keep_going && !keep_going(end)) return Stop::interrupted;
  }
}

}  // namespace carom::core
