#pragma once

#include "core/vector_math.hpp"

// What a contact does to velocities. After either function the parties are not approaching, as the contact times
// will compute it: where rounding would leave them so, the impulse is rounded up instead.
namespace carom::core {

/// Raises `strength` by the least power of two in proportion that makes `parted` hold.
template <class Parted>
double strength_to_part(double strength, Parted&& parted) {
  if (parted(strength)) [[likely]] {
    return strength;
  }
  double extra = strength * 0x1p-52 + 0x1p-1000;
  while (!parted(strength + extra) && extra < 0x1p1000) extra *= 2;
  return strength + extra;
}

/// Exchanges momentum along `offset`, which runs from a to b, so that offset·(vb - va) rises by `gain`.
/// Returns the impulse on b over the length of `offset`.
inline double exchange(Vec2 offset, double gain, double mass_a, double mass_b, Vec2& a, Vec2& b) {
  // The actual distance, not the nominal one, keeps energy to rounding. Multiplying out the masses' sum keeps its
  // rounding from being the same at every collision.
  const double distance_squared = dot(offset, offset);
  const Vec2 a_before = a;
  const Vec2 b_before = b;
  const double strength =
      strength_to_part(gain / (mass_a * distance_squared + mass_b * distance_squared), [&](double k) {
        a = a_before - offset * (k * mass_b);
        b = b_before + offset * (k * mass_a);
        return dot(offset, b - a) >= 0;
      });
  return strength * mass_a * mass_b;
}

/// Pushes along `outward`, away from something fixed, so that outward·velocity rises by `gain`.
/// Returns the change of velocity over the length of `outward`.
inline double rebound(Vec2 outward, double gain, Vec2& velocity) {
  // A segment's normal is the same at every bounce, and so would be the rounding of its squared length.
  const Vec2 before = velocity;
  const double squared = dot(outward * gain, outward);
  return strength_to_part(squared > 0 ? gain * (gain / squared) : 0.0, [&](double k) {
    velocity = before + outward * k;
    return dot(outward, velocity) >= 0;
  });
}

}  // namespace carom::core
