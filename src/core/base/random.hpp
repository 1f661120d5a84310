#pragma once

#include <cstddef>
#include <cstdint>

#include "carom/scene.hpp"

namespace carom {

/// Draws random numbers with the same bits on every platform: SplitMix64, then only + - * / and sqrt.
class Random {
 public:
  /// Each use has its own stream, so that changing a fill's speeds, say, leaves its positions alone.
  enum class Use : std::uint8_t { radius, mass, velocity, position, probe, thermostat, hot_wall };

  /// The fill's index counts, so that two fills with one seed differ.
  Random(std::uint64_t seed, std::size_t fill_index, Use use)
      : state_(mix(mix(seed) + (std::uint64_t{fill_index} * 256) + static_cast<std::uint64_t>(use))) {}

  /// The numbers of one disc's draw, which depend on nothing but the seed, its id and how often it has drawn.
  Random(std::uint64_t seed, DiscId id, Use use, std::uint64_t draw) : Random(seed, id, use) {
    state_ = mix(state_ + draw);
  }

  /// Returns a positive or zero number with the exponential distribution of mean 1.
  double exponential();
  /// Returns a number from 0 up to, but not including, 1.
  double uniform() { return static_cast<double>(next() >> 11U) * 0x1p-53; }
  double uniform(Range range) { return range.low + ((range.high - range.low) * uniform()); }
  /// Returns a whole number from 0 to `count` - 1, for a count under 2^32.
  std::size_t below(std::uint64_t count) { return static_cast<std::size_t>(((next() >> 32U) * count) >> 32U); }
  /// Returns a unit vector in a random direction.
  Vec2 direction();
  /// Returns two independent normal deviates of variance 1, never both zero.
  Vec2 normal();

 private:
  static std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31U);
  }
  std::uint64_t next() { return mix(state_ += 0x9E3779B97F4A7C15U); }
  Vec2 in_unit_disc();

  std::uint64_t state_;
};

/// Returns the natural logarithm of a positive number. Unlike `std::log`, it has the same bits everywhere.
[[nodiscard]] double portable_log(double number);

}  // namespace carom
