#include "core/state/pressure_sums.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>

namespace carom::core {
namespace {

double power_of_two_below(double value) {
  constexpr std::uint64_t exponent_bits = std::uint64_t{0x7ff} << 52;
  return std::bit_cast<double>(std::bit_cast<std::uint64_t>(value) & exponent_bits);
}

/// Puts `typical` near 2^50, which leaves 50 bits below it and room for 2^76 such terms.
double units_for(double typical) { return 0x1p50 / power_of_two_below(std::max(typical, 0x1p-900)); }

}  // namespace

PressureSums::PressureSums(double start_time, const Scales& scales)
    : start(start_time),
      per_action(units_for(scales.mass * scales.speed * scales.length)),
      per_impulse(units_for(scales.mass * scales.speed)) {}

PressureSums::Fixed PressureSums::fixed_large(double value) {
  const double capped = std::min(value, 0x1p100);
  const auto high = static_cast<std::int64_t>(capped * 0x1p-48);
  return Fixed{high} * (std::int64_t{1} << 48) + static_cast<std::int64_t>(capped - static_cast<double>(high) * 0x1p48);
}

void PressureSums::cover(double time) {
  if (time > start) coarsen_to(block_count / 2.0 / power_of_two_below(time - start));
}

void PressureSums::coarsen_to(double coarser) {
  if (coarser >= blocks_per_time) return;
  const auto merged = static_cast<std::size_t>(std::min<double>(blocks_per_time / coarser, block_count));
  blocks_per_time = coarser;
  for (Blocks* sums : {&virial, &wall_impulse}) {
    const Blocks fine = *sums;
    *sums = {};
    for (std::size_t i = 0; i < block_count; ++i) (*sums)[i / merged] += fine[i];
  }
}

void PressureSums::add_steady(double from, double to, SteadyLoad load) {
  from = std::max(from, start);
  if (to <= from || (load.virial == 0 && load.on_walls == 0)) return;
  const std::size_t last = block_at(to);
  for (std::size_t block = block_at(from); block <= last; ++block) {
    const double end = block == last ? to : start + static_cast<double>(block + 1) / blocks_per_time;
    virial[block] += fixed(load.virial * (end - from) * per_action);
    wall_impulse[block] += fixed(load.on_walls * (end - from) * per_impulse);
    from = end;
  }
}

PressureSums PressureSums::emptied() const {
  PressureSums empty = *this;
  empty.action = 0;
  empty.virial = empty.wall_impulse = {};
  return empty;
}

void PressureSums::merge(PressureSums other) {
  coarsen_to(other.blocks_per_time);
  other.coarsen_to(blocks_per_time);
  action += other.action;
  for (std::size_t i = 0; i < block_count; ++i) {
    virial[i] += other.virial[i];
    wall_impulse[i] += other.wall_impulse[i];
  }
}

Estimate PressureSums::virial_rate(double now) const { return rate(&PressureSums::virial, per_action, now); }
Estimate PressureSums::wall_force(double now) const { return rate(&PressureSums::wall_impulse, per_impulse, now); }

Estimate PressureSums::rate(Blocks PressureSums::* sums, double per_unit, double now) const {
  PressureSums covering = *this;
  const std::size_t whole = covering.block_at(now);
  const Blocks& blocks = covering.*sums;
  const double elapsed = now - start;
  Fixed total = 0;
  for (const Fixed block : blocks) total += block;
  const double mean = static_cast<double>(total) / elapsed;
  if (whole < 2) return {mean / per_unit, 0};

  double squares = 0;
  for (std::size_t i = 0; i < whole; ++i) {
    const double deviation = static_cast<double>(blocks[i]) - mean / covering.blocks_per_time;
    squares += deviation * deviation;
  }
  const double variance_of_total = squares / static_cast<double>(whole - 1) * (elapsed * covering.blocks_per_time);
  return {mean / per_unit, std::sqrt(variance_of_total) / elapsed / per_unit};
}

}  // namespace carom::core
