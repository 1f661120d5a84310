#include "core/state/frame.hpp"

#include <numbers>

namespace carom::core {

Frame::Travel Frame::unsteady_travel(double now) const {
  const double lag = now - time;
  const Travel drift{(velocity + acceleration * (lag / 2)) * lag, velocity + acceleration * lag, acceleration};
  if (!swings()) return drift;
  const Vec2 wave = direction_of(phase + frequency * lag);
  return {drift.offset + amplitude * (wave.y - sine), drift.velocity + amplitude * (frequency * wave.x),
          drift.acceleration - amplitude * (frequency * frequency * wave.y)};
}

Frame Frame::from(double now) const {
  Frame later = *this;
  later.time = 0;
  later.velocity = velocity + acceleration * (now - time);
  later.phase = std::fmod(phase + frequency * (now - time), 2 * std::numbers::pi);
  later.sine = swings() ? direction_of(later.phase).y : 0;
  later.pivot = pivot + travel(now).offset;
  later.angular_velocity = spin(now);
  return later;
}

SurfaceMotion Frame::flight_at(Vec2 arm, double now) const {
  const Travel moved = travel(now);
  if (!turns()) return {moved.velocity, 0, moved.acceleration};
  const double present = spin(now);
  return {moved.velocity + turned_left(arm) * present, present,
          moved.acceleration + turned_left(arm) * angular_acceleration - arm * (present * present)};
}

SurfaceMotion Frame::motion_at(Vec2 arm, double now) const {
  SurfaceMotion motion = flight_at(arm, now);
  if (correction == 0) return motion;
  const Yield yield = yield_at(arm);
  motion.velocity = motion.velocity - yield.lever * correction;
  motion.spin -= yield.spin * correction;
  return motion;
}

double Frame::top_speed(double radius, double now) const {
  if (steady) return norm(velocity);
  return norm(velocity + acceleration * (now - time)) + norm(amplitude) * frequency + std::abs(spin(now)) * radius;
}

}  // namespace carom::core
