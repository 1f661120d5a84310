#include "core/pile/guard.hpp"

#include "core/pile/disjoint_sets.hpp"

namespace carom::core {

namespace {

struct Group {
  Vec2 moment;
  double mass = 0;
  Vec2 held_shift;
  bool held = false;  ///< An obstacle decides its shift. Of two that differ, the one that stands still does.
};

}  // namespace

std::vector<const PileContact*> guard_shifts(const Island& island) {
  const auto overlaps = [&](const PileContact& contact) { return island.final_gap(contact) < contact.floor(); };
  DisjointSets sets;
  sets.reset(island.members.size());
  std::vector<bool> joined(island.contacts.size());
  std::vector<Group> groups;
  for (;;) {
    bool any_new = false;
    for (std::size_t i = 0; i < island.contacts.size(); ++i) {
      const PileContact& contact = island.contacts[i];
      if (joined[i] || !overlaps(contact)) continue;
      joined[i] = any_new = true;
      if (contact.with_disc()) sets.join(contact.a, contact.b);
    }
    if (!any_new) break;

    groups.assign(island.members.size(), {});
    for (std::uint32_t i = 0; i < island.members.size(); ++i) {
      Group& group = groups[sets.find(i)];
      group.moment = group.moment + island.members[i].shift / island.members[i].inverse_mass;
      group.mass += 1 / island.members[i].inverse_mass;
    }
    for (std::size_t i = 0; i < island.contacts.size(); ++i) {
      const PileContact& contact = island.contacts[i];
      if (!joined[i] || contact.with_disc()) continue;
      Group& group = groups[sets.find(contact.a)];
      const Vec2 shift = contact.surface_velocity * island.tick;
      group.held_shift = !group.held || shift == group.held_shift ? shift : Vec2{};
      group.held = true;
    }
    for (std::uint32_t i = 0; i < island.members.size(); ++i) {
      const Group& group = groups[sets.find(i)];
      island.members[i].shift = group.held ? group.held_shift : group.moment / group.mass;
    }
  }

  std::vector<const PileContact*> crushed;
  for (const PileContact& contact : island.contacts) {
    if (contact.drive > 0 && island.final_gap(contact) < contact.floor() - contact.tolerance / 8)
      crushed.push_back(&contact);
  }
  return crushed;
}

}  // namespace carom::core
