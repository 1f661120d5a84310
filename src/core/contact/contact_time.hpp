#pragma once

#include "core/base/lanes.hpp"
#include "core/state/body.hpp"
#include "core/state/obstacles.hpp"

// When discs in free flight first touch. Each time is a function of the stored states and the periodic image alone.
// Touching and approaching means now; separating means never.
namespace carom::core {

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

/// The same, for fewer operations, where a's time is known to be the later.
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

/// With b moved by `-shift`.
inline double contact_time(const Body& a, const Body& b, Vec2 shift) {
  Encounter<double> e = encounter(flight_of(a), flight_of(b));
  e.x -= shift.x;
  e.y -= shift.y;
  return contact_time(e);
}

inline Hit first_wall(const Body& body, const Obstacles& obstacles) {
  const Double2 zero{};
  const Double2 velocity = pair_of(body.velocity);
  const Double2 limit =
      velocity > zero ? pair_of(obstacles.walls().to) - body.radius : pair_of(obstacles.walls().from) + body.radius;
  const Double2 wait = greater((limit - pair_of(body.position)) / velocity, zero);
  const Double2 time = velocity != zero ? body.time + wait : zero + never;
  const bool vertical = time[1] < time[0];
  const unsigned sideways = velocity[0] > 0 ? 1 : 0;
  const unsigned upward = velocity[1] > 0 ? 3 : 2;
  return {lesser(time[1], time[0]), first_obstacle + (vertical ? upward : sideways)};
}

/// How near a disc's centre comes to a part's. A segment has no thickness, so a point stops a little more than
/// the rounding of its position short of it, and cannot come out on the wrong side. The ends reach further still,
/// which seals the joints.
inline double part_reach(const Body& body, const ObstaclePart& part, Vec2 shift, const Obstacles& obstacles) {
  if (part.party != Party::segment) return part.radius + (part.party == Party::peg ? body.radius : 0);
  const double scale =
      obstacles.extent() + taxicab(body.position) + taxicab(shift) + taxicab(body.velocity) * body.time;
  return greater(body.radius, scale * (part.is_circle() ? 0x1p-45 : 0x1p-46));
}

/// With the disc moved by `-shift`.
inline double contact_time(const Body& body, const ObstaclePart& part, Vec2 shift, const Obstacles& obstacles) {
  const Vec2 offset = body.position - shift - part.origin;
  const Vec2 velocity = body.velocity;
  const double reach = part_reach(body, part, shift, obstacles);
  if (part.is_circle()) {
    return contact_time(Encounter<double>{body.time, offset.x, offset.y, velocity.x, velocity.y, reach});
  }
  const double height = cross(part.along, offset);
  const double closing = height > 0 ? -cross(part.along, velocity) : cross(part.along, velocity);
  if (closing <= 0) return never;
  const double wait = greater((std::abs(height) - reach) / closing, 0.0);
  const double place = dot(offset + velocity * wait, part.along);
  return place >= 0 && place <= part.length ? body.time + wait : never;
}

}  // namespace carom::core
