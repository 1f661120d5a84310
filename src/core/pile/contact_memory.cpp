#include "core/pile/contact_memory.hpp"

namespace carom::core {

namespace {

struct Address {
  Slot holder;
  std::uint64_t partner;
  double sign;  ///< Of the couple, which reverses when the parties change places.
};

Address address_of(const System& system, const Island& island, const PileContact& contact) {
  const Member& a = island.members[contact.a];
  if (!contact.with_disc()) return {a.slot, ContactForces::obstacle + contact.partner, 1};
  const Member& b = island.members[contact.b];
  const bool a_holds = a.radius < b.radius || (a.radius == b.radius && a.slot < b.slot);
  return {a_holds ? a.slot : b.slot, system.ids[a_holds ? b.slot : a.slot], a_holds ? 1.0 : -1.0};
}

}  // namespace

void recall_forces(const System& system, const Island& island, double tick) {
  // In a thin periodic box a pair may touch on two sides, and its forces could go to the wrong one.
  const PileContact* previous = nullptr;
  for (PileContact& contact : island.contacts) {
    const bool repeats = previous != nullptr && previous->a == contact.a && previous->partner == contact.partner;
    previous = &contact;
    if (repeats || contact.gap > 2 * contact.skin) continue;
    const auto [holder, partner, sign] = address_of(system, island, contact);
    for (const ContactForces& forces : system.contact_memories[holder]) {
      if (forces.normal == 0) break;
      if (forces.partner != partner) continue;
      contact.push = forces.normal * tick;
      contact.drag = forces.tangent * tick;
      contact.couple = forces.rolling * tick * sign;
      break;
    }
  }
}

void remember_forces(System& system, const Island& island, double tick, bool falls_asleep) {
  for (const Member& member : island.members) {
    system.contact_memories[member.slot][0].normal = 0;
    system.pile_states[member.slot].virial = 0;
  }
  const double per_time = 1 / tick;
  double virial = 0;
  double on_walls = 0;
  for (const PileContact& contact : island.contacts) {
    if (contact.push == 0) continue;
    const auto [holder, partner, sign] = address_of(system, island, contact);
    const double distance =
        contact.with_disc() ? island.members[contact.a].radius + island.members[contact.b].radius : 0;
    virial += contact.push * distance;
    on_walls += !contact.with_disc() && contact.partner < first_part ? contact.push : 0;
    if (falls_asleep) system.pile_states[holder].virial += contact.push * per_time * distance;

    if (system.laws.has_kinds && !contact.with_disc() && !falls_asleep) {
      KindAccount& account = system.kinds.accounts[system.kind_of(contact.partner)];
      account.impulse = account.impulse + contact.impulse();
      account.energy_given -= dot(contact.impulse(), contact.surface_velocity);
    }

    ContactMemory& memory = system.contact_memories[holder];
    const auto place = std::ranges::find(memory, 0.0, &ContactForces::normal);
    if (place == memory.end()) continue;
    *place = {partner, contact.push * per_time, contact.drag * per_time, contact.couple * per_time * sign};
    if (place + 1 != memory.end()) place[1].normal = 0;
  }
  if (falls_asleep) return;
  system.sums.add_virial(system.now, virial);
  system.sums.add_wall_impulse(system.now, on_walls);
}

}  // namespace carom::core
