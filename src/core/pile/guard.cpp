#include "core/pile/guard.hpp"

#include <vector>

#include "core/pile/disjoint_sets.hpp"

namespace carom::core {

void guard_shifts(const Island& island) {
  struct Group {
    Vec2 moment;
    double mass = 0;
  };
  // The obstacles are number 0, so they stand for any group that they are in. Member i is number i + 1.
  DisjointSets sets;
  sets.reset(island.members.size() + 1);
  std::vector<Group> groups;
  for (;;) {
    bool joined = false;
    for (const PileContact& contact : island.contacts) {
      if (island.gap_after(contact, &Member::shift) >= contact.floor()) continue;
      joined |= sets.join(contact.a + 1, contact.with_disc() ? contact.b + 1 : 0);
    }
    if (!joined) return;

    groups.assign(island.members.size() + 1, {});
    for (std::uint32_t i = 0; i < island.members.size(); ++i) {
      const Member& member = island.members[i];
      Group& group = groups[sets.find(i + 1)];
      group = {group.moment + member.shift / member.inverse_mass, group.mass + 1 / member.inverse_mass};
    }
    for (std::uint32_t i = 0; i < island.members.size(); ++i) {
      const std::uint32_t first = sets.find(i + 1);
      island.members[i].shift = first == 0 ? Vec2{} : groups[first].moment / groups[first].mass;
    }
  }
}

}  // namespace carom::core
