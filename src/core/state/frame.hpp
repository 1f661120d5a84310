#pragma once

#include "core/base/direction.hpp"
#include "core/base/lanes.hpp"
#include "core/base/vector_math.hpp"

namespace carom::core {

/// How the point of a frame that lies at a disc's centre moves. A disc that is glued to the obstacle moves just so.
struct SurfaceMotion {
  Vec2 velocity;    ///< L/T.
  double spin = 0;  ///< Radians/T.
  Vec2 acceleration;

  /// The acceleration that someone who rides on the frame sees, of a disc whose velocity in it is `relative`.
  [[nodiscard]] Vec2 apparent(Vec2 true_acceleration, Vec2 relative) const {
    return true_acceleration - acceleration - turned_left(relative) * (2 * spin);
  }
};

/// How an obstacle gives way to a disc. Its speed is that along its axis, or its angular velocity.
struct Yield {
  Vec2 lever;               ///< The `SurfaceMotion::velocity` for each unit of that speed,
  double spin = 0;          ///< and the spin.
  double inverse_mass = 0;  ///< Or 1 over the moment of inertia. It is zero for an obstacle that discs cannot move.

  /// What the obstacle's speed gains when it gives a disc an impulse, and an angular one about the disc's centre.
  [[nodiscard]] double recoil(Vec2 impulse, double angular) const {
    return -(dot(lever, impulse) + spin * angular) * inverse_mass;
  }
};

/// An obstacle's motion from one change of its course to the next. Its pivot travels, and it turns about that. The
/// walls and all that stands have the default one.
struct Frame {
  double time = -1;    ///< Of that change, T. It is negative for what has stood since before time 0.
  Vec2 velocity;       ///< At `time`, without the swing, L/T.
  bool steady = true;  ///< That velocity is all its motion, and discs cannot change it.

  Vec2 acceleration;
  Vec2 amplitude;        ///< Of its swing, L.
  double frequency = 0;  ///< Radians/T.
  double phase = 0;      ///< At `time`.
  double sine = 0;       ///< Of that phase.

  Vec2 pivot;  ///< At `time`.
  double angular_velocity = 0;
  double angular_acceleration = 0;

  Vec2 axis;  ///< The unit vector along which discs can push it, if they can.
  double inverse_mass = 0;
  /// How much faster than its true speed the solver lets it fly, along the axis or round the pivot, to leave discs
  /// room. The velocities above are the flight's.
  double correction = 0;

  /// How far the pivot has come since `time`, and how it moves.
  struct Travel {
    Vec2 offset;
    Vec2 velocity;
    Vec2 acceleration;
  };

  [[nodiscard]] bool swings() const { return frequency != 0; }
  [[nodiscard]] bool turns() const { return angular_velocity != 0 || angular_acceleration != 0; }
  [[nodiscard]] bool is_free() const { return inverse_mass != 0; }
  [[nodiscard]] bool moves() const {
    return velocity != Vec2{} || (!steady && (acceleration != Vec2{} || swings() || turns()));
  }
  /// Whether it has stood still since before a time.
  [[nodiscard]] bool has_stood_since(double then) const { return !moves() && time < then; }

  [[nodiscard]] Travel travel(double now) const {
    return steady ? Travel{velocity * (now - time), velocity} : unsteady_travel(now);
  }
  /// How far it has turned since `time`, radians.
  [[nodiscard]] double turn(double now) const {
    return (angular_velocity + angular_acceleration * ((now - time) / 2)) * (now - time);
  }
  [[nodiscard]] double spin(double now) const { return angular_velocity + angular_acceleration * (now - time); }

  /// The same motion, on a clock that starts now.
  [[nodiscard]] Frame from(double now) const;

  /// How a point moves through space, which decides whether a disc meets it. `arm` runs from the pivot to the point.
  [[nodiscard]] SurfaceMotion flight_at(Vec2 arm, double now) const;
  /// Its true motion, without the `correction`. Impacts answer that, impulses work against it, and users read it.
  [[nodiscard]] SurfaceMotion motion_at(Vec2 arm, double now) const;
  [[nodiscard]] Yield yield_at(Vec2 arm) const {
    return axis != Vec2{} ? Yield{axis, 0, inverse_mass} : Yield{turned_left(arm), 1, inverse_mass};
  }

  /// From now, no point within `radius` of the pivot is faster than `top_speed` plus `speed_gain` times the wait.
  [[nodiscard]] double top_speed(double radius, double now) const;
  [[nodiscard]] double speed_gain(double radius) const {
    return norm(acceleration) + std::abs(angular_acceleration) * radius;
  }
  /// How fast its motion changes direction, in radians/T.
  [[nodiscard]] double rate(double now) const {
    return frequency + std::abs(spin(now)) + std::sqrt(std::abs(angular_acceleration));
  }

  /// Searches for contacts cut time into windows of half a radian, from `time`. They look eight of those ahead, T.
  [[nodiscard]] double window() const { return 0.5 / rate(time); }
  [[nodiscard]] double look_ahead() const { return 8 * window(); }

 private:
  [[nodiscard]] Travel unsteady_travel(double now) const;
};

}  // namespace carom::core
