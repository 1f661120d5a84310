// Measures shots a second for the eight-ball break, and a bot's search in the position after it.
#include <fmt/format.h>

#include <vector>

#include "carom/billiards.hpp"
#include "carom/world.hpp"
#include "side_by_side.hpp"

int main() {
  using namespace carom;
  constexpr std::size_t racks = 500;
  std::vector<World> racked;
  racked.reserve(racks);
  for (std::uint64_t seed = 1; seed <= racks; ++seed) {
    racked.push_back(World::create(table_scene("pool-7ft", Rack{"eight-ball", 1e-4, seed}).value()).value());
  }
  const Strike break_off{.speed = 8};
  const auto break_all = [&] {
    for (const World& world : racked) World(world).shoot(break_off).value();
  };

  World open = racked.front();
  open.shoot(break_off).value();
  std::vector<Strike> strikes(3600);
  for (std::size_t i = 0; i < strikes.size(); ++i) {
    strikes[i] = {.speed = 2.5, .aim = 0.1 * static_cast<double>(i), .tip = {0.2, -0.2}, .ball = open.ids().front()};
  }
  const auto search_on = [&](unsigned threads) {
    return [&, threads] {
      open.set_threads(threads);
      open.try_shots(strikes).value();
    };
  };

  const std::vector<double> times = bench::best_times({break_all, search_on(1), search_on(0)}, 5);
  const double shots = 1000 * static_cast<double>(strikes.size());
  fmt::print("A break to rest: {:.0f} microseconds\n", 1000 * times[0] / racks);
  fmt::print("Shots a second among {} balls: {:.0f} on one thread, {:.0f} on all\n", open.size(), shots / times[1],
             shots / times[2]);
}
