#pragma once

#include "core/state/system.hpp"

// A ball on cloth, alone. Its velocity and spin decide whether it slides, rolls, spins in place or rests.
namespace carom::core {

/// The velocity of the point that touches the cloth.
inline Vec2 slip_of(Vec2 velocity, const Spin& spin, double radius) {
  return {velocity.x - radius * spin.y, velocity.y + radius * spin.x};
}

/// Twice the kinetic energy of the spin, per mass.
inline double spin_energy(const Spin& spin, double radius) {
  const Spin rim{spin.x * radius, spin.y * radius, spin.z * radius};
  return 0.4 * (rim.x * rim.x + rim.y * rim.y + rim.z * rim.z);
}

/// A ball's spin at the system's `now`.
Spin spin_now(const System& system, Slot slot);

/// Sets a ball's motion_state from its stored velocity and spin. Doing it again changes nothing.
void begin_phase(System& system, Slot slot);

/// Rewrites a ball's stored state as of now. `begin_phase` must follow.
void bring_to_now(System& system, Slot slot);

/// Lets the cloth slow a ball's velocity and spin for a time, T, as the solver needs it to.
void coast(const Cloth& cloth, double radius, double duration, Vec2& velocity, Spin& spin);

/// Handles a ball's timer: the ball begins to roll, stops, or stops spinning.
void end_phase(System& system, Slot slot);

}  // namespace carom::core
