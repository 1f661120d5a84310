#pragma once

#include "core/contact/contact.hpp"
#include "core/search/grid.hpp"

// How discs pass between the events and the contact solver.

namespace carom::core {

/// The length of a tick for discs of this mean radius and top speed, T.
double tick_length(const Laws& laws, double radius, double top_speed);

/// Puts a free or sleeping disc, whose stored state is as of now, into the solver.
void join_pile(System& system, Slot slot);
/// Takes a disc, whose stored state is as of now, out of the solver. It flies on with its physical velocity.
void leave_pile(System& system, Slot slot);
/// Rewrites the stored state of a disc in the solver as of now.
void bring_member_to_now(System& system, Slot slot);

/// Bounces a contact's parties by their physical velocities, whether they are free or in the solver. It updates the
/// contact to those velocities, and leaves the flights of discs in the solver as they are.
Response bounce_physically(System& system, Contact& contact, double restitution);

/// Answers a contact between free discs or with an obstacle that is to last: its discs join the solver.
Response begin_lasting_contact(System& system, const Grid* grid, Contact& contact);
/// Answers a contact, between two ticks, of which at least one party is in the solver.
Response meet_pile(System& system, const Grid* grid, Contact& contact);

/// Wakes the sleepers that touch a disc, before an edit takes it from under them. They go in `System::disturbed`.
void wake_around(System& system, const Grid* grid, Slot slot);
/// Puts a disc in the solver if it overlaps something and nothing would ever part them. Returns whether it did.
bool join_if_embedded(System& system, const Grid* grid, Slot slot);

}  // namespace carom::core
