#include "core/contact/cascade.hpp"

#include "core/state/overlap_tolerance.hpp"

namespace carom::core {

namespace {

constexpr std::uint64_t jam_weight = std::uint64_t{1} << 23;
/// Before the solver's first use, a jam takes 8,192 contacts that get nowhere or 8 million fast ones: a light disc
/// under a heavy one rightly has many. After it, 32 of any kind will do.
constexpr std::uint64_t slow_weight = jam_weight / 8192;
constexpr std::uint64_t weight_with_solver = jam_weight / 32;

}  // namespace

bool note_cascade(System& system, const Contact& contact) {
  const Laws& laws = system.laws;
  const Approach& approach = contact.approach;
  if (laws.keeps_kinetic_energy() &&
      !(contact.with_disc && norm(approach.offset) < approach.reach * (1 - overlap_tolerance))) {
    return false;
  }
  const double closing = greater(closing_speed(approach), 0.0);
  const bool futile = closing * contact.longer_flight <= futile_share * approach.reach;
  bool jammed = false;
  contact.for_each_disc([&](Slot slot) {
    const double radius = greater(system.bodies[slot].radius, laws.least_radius);
    // Without weight, the default rest speed is 1e-4 of the scene's typical speed.
    const double speed = laws.accelerates() ? laws.natural_speed(radius) : greater(1e4 * laws.rest_speed, closing);
    const double tick = lesser(radius / (ticks_per_radius * speed), max_magnitude);
    if (contact.shorter_flight > tick / 16) return;
    Cascade& cascade = system.cascades[slot];
    if (!cascade.counts_at(system.now)) cascade = {system.now + tick, 0};
    const bool slow = futile || closing < 3 * laws.rest_speed_for(radius);
    cascade.weight += system.pile.in_use ? weight_with_solver : (slow ? slow_weight : 1);
    jammed = jammed || cascade.weight >= jam_weight;
  });
  return jammed;
}

}  // namespace carom::core
