#pragma once

#include "core/contact/contact.hpp"

namespace carom::core {

/// The solver takes about this many ticks for a disc to move its radius at the scene's natural speed.
inline constexpr double ticks_per_radius = 25;

/// Counts a contact towards the cascades of its discs, and returns whether either is jammed: it has had too many
/// contacts within the length of a tick. The system's `cascades` must be in use.
bool note_cascade(System& system, const Contact& contact);

/// A quick test that spares nearly every contact of a weightless gas the call to `note_cascade`.
inline bool may_cascade(const System& system, const Contact& contact) {
  const double reach = system.laws.driven ? system.laws.tick_radius(contact.approach.reach) : contact.approach.reach;
  return contact.shorter_flight * system.laws.rest_speed <= 1e-7 * reach;
}

}  // namespace carom::core
