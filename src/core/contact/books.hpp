#pragma once

#include "core/contact/contact.hpp"

namespace carom::core {

/// The kinetic energy of a disc's spin now, M L²/T².
double energy_of_spin(const System& system, Slot slot);
/// A disc's kinetic and potential energy now.
double energy_of_disc(const System& system, Slot slot);

/// Enters an answered contact in the account of its obstacle's kind, and adds the work or heat that it gave.
void book(System& system, const Contact& contact, const Response& response);

}  // namespace carom::core
