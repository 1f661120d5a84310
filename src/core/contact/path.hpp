#pragma once

#include <concepts>

#include "core/contact/contact.hpp"

namespace carom::core {

/// How discs move between contacts, and how they answer one. It knows nothing of grids or queues. A time that it gives
/// is a function of the stored states and the periodic image alone.
template <class P>
concept Path =
    requires(P path, const P fixed, Slot slot, Partner partner, Vec2 shift, double horizon, Contact contact) {
      /// Whether it has the features that plain flight must not pay for: friction, and events that change other discs.
      { P::general } -> std::convertible_to<bool>;
      /// A disc's first event that involves neither another disc nor a part: a wall, or its own timer.
      { fixed.own_event(slot) } -> std::same_as<Hit>;
      /// When a disc touches another, moved by `-shift`. After `horizon`, `never` will do.
      { fixed.pair_time(slot, slot, shift, horizon) } -> std::same_as<double>;
      /// When a disc, moved by `-shift`, touches a part of an obstacle.
      { fixed.part_time(slot, partner, shift, horizon) } -> std::same_as<double>;
      /// The acceleration of a disc's stored flight.
      { fixed.acceleration(slot) } -> std::same_as<Vec2>;
      /// Rewrites the stored states of a contact's discs as of now. Returns false if another tile counts the contact.
      { path.end_flights(contact) } -> std::same_as<bool>;
      /// Applies the contact law, and begins the discs' next flights.
      { path.respond(contact) } -> std::same_as<Response>;
      /// Handles a disc's own timer.
      { path.on_timer(slot) };
    };

}  // namespace carom::core
