#include "core/pile/impacts.hpp"

#include <algorithm>

#include "core/contact/resolve.hpp"
#include "core/pile/hand_over.hpp"

namespace carom::core {

namespace {

/// Bounces one pair, `wait` after the start of the tick.
void bounce_members(System& system, const Island& island, const PileContact& pair, Contact contact, double wait) {
  const Response response = bounce_physically(system, contact, contact.restitution);
  if (response.outcome != Outcome::nothing) account(system, contact, response);
  for (const std::uint32_t index : {pair.a, pair.b}) {
    if (index == PileContact::fixed) continue;
    Member& member = island.members[index];
    const Vec2 velocity = system.pile_states[member.slot].velocity;
    member.lead = member.lead + (member.velocity - velocity) * wait;
    member.velocity = velocity;
    member.rim = system.laws.has_friction() ? system.rotations[member.slot].spin * member.radius : 0;
    member.last_impact = wait;
    member.held = true;
  }
}

/// The contact of the events that stands for a contact of the solver.
Contact as_event(const System& system, const Island& island, const PileContact& pair) {
  const Member& a = island.members[pair.a];
  const double reach = a.radius + (pair.with_disc() ? island.members[pair.b].radius : 0);
  Contact contact{.a = lesser(a.slot, pair.partner), .b = greater(a.slot, pair.partner), .with_disc = pair.with_disc()};
  contact.approach.offset = pair.normal * (!pair.with_disc() ? -1 : (a.slot < pair.partner ? reach : -reach));
  contact.approach.reach = reach;
  look_up_law<true>(system, contact);
  return contact;
}

}  // namespace

bool resolve_impacts(System& system, const Island& island, double tick) {
  double smallest = never;
  for (const Member& member : island.members) smallest = lesser(smallest, member.radius);
  const double rest_speed = system.laws.rest_speed_for(smallest);
  const Member obstacle;
  const std::size_t most_sweeps = std::clamp<std::size_t>(2048 / (island.contacts.size() + 1), 1, 64);
  std::size_t sweeps = 0;
  for (bool bounced = true; bounced && sweeps < most_sweeps; sweeps += bounced ? 1 : 0) {
    bounced = false;
    for (const PileContact& pair : island.contacts) {
      const Member& a = island.members[pair.a];
      const Member& b = pair.with_disc() ? island.members[pair.b] : obstacle;
      const double closing = dot(pair.normal, a.velocity - b.velocity) + pair.drive;
      if (closing <= rest_speed || pair.was_stalled) continue;
      const double gap = pair.gap - island.closed_by(pair, &Member::lead);
      if (gap > closing * tick + pair.skin) continue;
      Contact contact = as_event(system, island, pair);
      if (contact.restitution * closing < rest_speed) contact.restitution = 0;
      const double wait = (gap - (contact.restitution == 0 ? pair.skin : 0)) / closing;
      bounce_members(system, island, pair, contact, lesser(std::max({wait, a.last_impact, b.last_impact}), tick));
      bounced = true;
    }
  }
  return sweeps > 0;
}

}  // namespace carom::core
