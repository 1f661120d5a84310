// Times Carom beside time-stepped engines, 60 frames to the second. It writes peers.csv beside this program, for
// plot.py.
#include <fmt/format.h>

#include <array>
#include <filesystem>
#include <random>

#include "curves.hpp"
#include "gas.hpp"
#include "side_by_side.hpp"
#include "steppers.hpp"

namespace carom::bench {
namespace {

struct Contender {
  const char* name;
  MakeStepper make;
  std::size_t most_discs = 100'000;  // With more discs, the engine takes too long.
};

constexpr std::array<Contender, 5> contenders{{{"Carom", carom_stepper},
                                               {"Chipmunk", chipmunk_stepper},
                                               {"Chipmunk, hashed", hashed_chipmunk_stepper},
                                               {"Box2D", box2d_stepper, 10'000},
                                               {"All pairs", all_pairs_stepper, 10'000}}};

struct Setting {
  std::size_t count;
  double area_fraction;
  double top_speed;  // The top speed is along each axis, in diameters a second.
  std::size_t seconds;
};

double energy_of(const std::vector<Disc>& discs) {
  double twice = 0;
  for (const Disc& disc : discs) twice += disc.mass * (disc.vx * disc.vx + disc.vy * disc.vy);
  return twice / 2;
}

/// Prints a row for each engine, and returns their milliseconds per simulated second. They take turns by the second.
std::vector<double> race(const Setting& setting) {
  Scene scene = gas(setting.count, setting.area_fraction, Boundary::wall);
  scene.fill[0].arrange = Arrange::whichever_fits;
  std::vector<Disc> discs = World::create(scene).value().discs();
  std::mt19937_64 random(1);
  std::uniform_real_distribution<double> speed(-setting.top_speed, setting.top_speed);
  for (Disc& disc : discs) disc = {disc.x, disc.y, speed(random), speed(random), disc.radius, disc.mass};

  std::vector<std::unique_ptr<Stepper>> engines;
  std::vector<std::function<void()>> jobs;
  for (const Contender& contender : contenders) {
    if (setting.count > contender.most_discs) continue;
    jobs.emplace_back([engine = engines.emplace_back(contender.make(discs, scene.box->width)).get()] {
      for (int frame = 0; frame < 60; ++frame) engine->step(1.0 / 60);
    });
  }
  std::vector<double> times = best_times(jobs, setting.seconds, cpu_milliseconds);

  fmt::print("\n{} discs, area fraction {}, up to {} diameters/s per axis, {} s\n", setting.count,
             setting.area_fraction, setting.top_speed, setting.seconds);
  for (std::size_t i = 0; i < engines.size(); ++i) {
    const World end = World::create({.discs = engines[i]->discs(), .allow_overlap = true}).value();
    fmt::print("  {:17}{:9.2f} ms per simulated s {:7.2f} x Carom   energy drift {:8.1e}   deepest overlap {:.1e}\n",
               contenders.at(i).name, times[i], times[i] / times[0], energy_of(end.discs()) / energy_of(discs) - 1,
               end.deepest_overlap());
  }
  return times;
}

void run(const std::filesystem::path& folder) {
  race({10'000, 0.4, 5, 10});
  // Event-driven cost grows with speed and density; a step costs much the same whatever it gets wrong.
  race({10'000, 0.4, 50, 1});
  race({10'000, 0.7, 5, 1});
  race({10'000, 0.8, 20, 1});

  std::vector<Curve> curves;
  curves.reserve(contenders.size());
  for (const Contender& contender : contenders) curves.push_back({contender.name});
  for (const std::size_t count : {100, 1000, 10'000, 100'000}) {
    const std::vector<double> times = race({count, 0.1, 5, count > 10'000 ? 1U : 10U});
    for (std::size_t i = 0; i < times.size(); ++i)
      curves[i].points.push_back({static_cast<double>(count), 60'000 / times[i]});
  }
  write_curves(folder / "peers.csv", curves);
}

}  // namespace
}  // namespace carom::bench

int main(int /*count*/, char** arguments) { carom::bench::run(std::filesystem::path(arguments[0]).parent_path()); }
