#pragma once

#include "core/base/lanes.hpp"

// When two circles in straight flight first touch. Touching and approaching means now; separating means never.

namespace carom::core {

/// The straight flight of one disc, or of one disc in each lane.
template <class T>
struct Flight {
  T x, y, vx, vy, time, radius;
};

/// One disc as seen from another, at the later of their two stored times.
template <class T>
struct Encounter {
  T start, x, y, vx, vy, reach;
};

template <class T>
Encounter<T> encounter(const Flight<T>& a, const Flight<T>& b) {
  const T start = greater(a.time, b.time);
  const T lag_a = start - a.time;
  const T lag_b = start - b.time;
  return {start,
          (b.x + b.vx * lag_b) - (a.x + a.vx * lag_a),
          (b.y + b.vy * lag_b) - (a.y + a.vy * lag_a),
          b.vx - a.vx,
          b.vy - a.vy,
          a.radius + b.radius};
}

/// Gives what `encounter` does in fewer operations, where a's time is known to be the later.
template <class T>
Encounter<T> encounter_from_later(const Flight<T>& a, const Flight<T>& b) {
  const T lag = a.time - b.time;
  return {a.time, (b.x + b.vx * lag) - a.x, (b.y + b.vy * lag) - a.y, b.vx - a.vx, b.vy - a.vy, a.radius + b.radius};
}

template <class T>
T contact_time(const Encounter<T>& e) {
  const T zero{};
  const T approach = e.x * e.vx + e.y * e.vy;
  const T miss = e.x * e.vy - e.y * e.vx;
  const T reach_squared = e.reach * e.reach;
  // This form of the discriminant loses fewer digits over a long flight than the usual one.
  const T discriminant = (e.vx * e.vx + e.vy * e.vy) * reach_squared - miss * miss;
  const T wait = ((e.x * e.x + e.y * e.y) - reach_squared) / (root(discriminant) - approach);
  return lesser(-approach, discriminant) > zero ? e.start + greater(wait, zero) : zero + never;
}

}  // namespace carom::core
