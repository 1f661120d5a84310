#include "summary.hpp"

#include <fmt/format.h>

#include <cmath>
#include <string_view>

namespace carom::cli {
namespace {

std::string json_number(double number) { return std::isfinite(number) ? fmt::format("{}", number) : "null"; }

std::string with_error(const Estimate& estimate) {
  if (!std::isfinite(estimate.error)) return fmt::format("{:.6g}", estimate.value);
  return fmt::format("{:.6g} ± {:.2g}", estimate.value, estimate.error);
}

}  // namespace

std::string grouped(std::uint64_t number) {
  return number < 1000 ? std::to_string(number) : fmt::format("{},{:03}", grouped(number / 1000), number % 1000);
}

Summary summarise(const World& world, const RunFacts& run) {
  Summary summary{.run = run,
                  .time = world.time(),
                  .discs = world.size(),
                  .counts = world.counts(),
                  .has_pockets = !world.pockets().empty(),
                  .kinetic_energy = world.kinetic_energy(),
                  .momentum = world.momentum(),
                  .temperature = world.temperature(),
                  .energy_drift = world.energy_drift(),
                  .deepest_overlap = world.deepest_overlap(),
                  .state_hash = world.state_hash()};
  if (const std::optional<Pressure> pressure = world.pressure()) {
    const auto known = [](Estimate mean) { return std::isnan(mean.value) ? std::nullopt : std::optional(mean); };
    summary.pressure = known(pressure->virial);
    summary.compressibility = known(pressure->compressibility);
    const Box box = *world.box();
    if (box.x_boundary == Boundary::wall || box.y_boundary == Boundary::wall)
      summary.wall_pressure = known(pressure->on_walls);
  }
  const auto collisions = static_cast<double>(summary.counts.collisions + summary.counts.obstacle_collisions -
                                              run.counted_before.collisions - run.counted_before.obstacle_collisions);
  if (run.wall_seconds > 0) summary.collisions_per_second = std::round(collisions / run.wall_seconds);
  return summary;
}

std::string summary_text(const Summary& summary) {
  std::string text;
  const auto row = [&](std::string_view name, const std::string& value) {
    text += fmt::format("{:<17}{}\n", name, value);
  };
  const Counts& counts = summary.counts;
  row("Time", summary.run.counted_from > 0 ? fmt::format("{}, counted from {}", summary.time, summary.run.counted_from)
                                           : fmt::format("{}", summary.time));
  row("Discs", grouped(summary.discs));
  row("Collisions", fmt::format("{} between discs, {} with walls and obstacles", grouped(counts.collisions),
                                grouped(counts.obstacle_collisions)));
  if (counts.approximated_collisions > 0) {
    row("Approximated", grouped(counts.approximated_collisions) + " of them, to prevent inelastic collapse");
  }
  if (summary.has_pockets) row("Pocketed", grouped(counts.pocketed));
  row("Kinetic energy", fmt::format("{:.10g}", summary.kinetic_energy));
  row("Energy drift", fmt::format("{:.2g}", summary.energy_drift));
  row("Momentum", fmt::format("({:.6g}, {:.6g})", summary.momentum.x, summary.momentum.y));
  row("Temperature", fmt::format("{:.6g}", summary.temperature));
  if (summary.pressure) row("Pressure", with_error(*summary.pressure));
  if (summary.wall_pressure) row("Wall pressure", with_error(*summary.wall_pressure));
  if (summary.compressibility) row("Z = PA/NkT", with_error(*summary.compressibility));
  row("Deepest overlap", fmt::format("{:.2g}", summary.deepest_overlap));
  row("Speed",
      fmt::format("{} collisions per second, for {:.3g} s",
                  grouped(static_cast<std::uint64_t>(summary.collisions_per_second)), summary.run.wall_seconds));
  row("State hash", fmt::format("{:016x}", summary.state_hash));
  return text;
}

std::string summary_json(const Summary& summary) {
  std::string text;
  const auto member = [&](std::string_view key, const auto& value) {
    text += fmt::format("{}\n  \"{}\": {}", text.empty() ? '{' : ',', key, value);
  };
  const auto estimate = [&](const std::string& key, const std::optional<Estimate>& mean) {
    member(key, json_number(mean ? mean->value : NAN));
    member(key + "_error", json_number(mean ? mean->error : NAN));
  };
  member("time", json_number(summary.time));
  member("discs", summary.discs);
  member("collisions", summary.counts.collisions);
  member("obstacle_collisions", summary.counts.obstacle_collisions);
  member("approximated_collisions", summary.counts.approximated_collisions);
  member("pocketed", summary.counts.pocketed);
  member("kinetic_energy", json_number(summary.kinetic_energy));
  member("momentum", fmt::format("[{}, {}]", json_number(summary.momentum.x), json_number(summary.momentum.y)));
  member("temperature", json_number(summary.temperature));
  member("energy_drift", json_number(summary.energy_drift));
  member("deepest_overlap", json_number(summary.deepest_overlap));
  estimate("pressure", summary.pressure);
  estimate("compressibility", summary.compressibility);
  estimate("wall_pressure", summary.wall_pressure);
  member("collisions_per_second", json_number(summary.collisions_per_second));
  member("interrupted", summary.run.interrupted);
  member("state_hash", fmt::format("\"{:016x}\"", summary.state_hash));
  return text + "\n}\n";
}

}  // namespace carom::cli
