#pragma once

#include "carom/cloth.hpp"
#include "core/state/body.hpp"

namespace carom::core {

/// An event of a disc's own, with no other party: it slides off an end, checks that it is still held up, or
/// ends a phase on cloth.
inline constexpr Partner timer = nobody - 1;

/// What a disc under gravity is doing: flying, sliding along a wall or segment, or sleeping.
/// A ball on cloth uses only `acceleration`, `until` and, while it stays on the spot, `asleep`.
struct MotionState {
  Vec2 acceleration;
  Vec2 ground;           ///< While it slides, the unit normal of what it slides on; otherwise zero.
  double until = never;  ///< The time of its timer.
  Vec2 anchor;           ///< It has had every contact since `anchored_at` close to this point.
  double anchored_at = 0;
  double rattling_since = 0;
  std::uint32_t rattles = 0;  ///< In the moment that began at `rattling_since`.
  bool asleep = false;

  [[nodiscard]] bool sliding() const { return ground != Vec2{}; }
  bool operator==(const MotionState&) const = default;
};

/// A ball's spin as of its body's time.
struct BallSpin {
  Spin spin;
  bool slides = false;  ///< Otherwise its velocity sets its spin about x and y.

  bool operator==(const BallSpin&) const = default;
};

/// Where a disc is and how fast it goes.
struct Kinematics {
  Vec2 position;
  Vec2 velocity;
};

inline Kinematics kinematics_at(const Body& body, const MotionState& motion_state, double time) {
  const double lag = time - body.time;
  return {body.position + (body.velocity + motion_state.acceleration * (lag / 2)) * lag,
          body.velocity + motion_state.acceleration * lag};
}

}  // namespace carom::core
