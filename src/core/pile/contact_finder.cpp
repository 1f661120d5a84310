#include "core/pile/contact_finder.hpp"

#include <utility>

#include "core/base/keep_distinct.hpp"
#include "core/pile/hand_over.hpp"
#include "core/shape/encounter.hpp"

namespace carom::core {

namespace {

double tolerance_for(double reach, Vec2 position) { return greater(1e-10 * reach, 0x1p-50 * taxicab(position)); }

double friction_between(const System& system, Slot slot, Partner other) {
  const ContactRule* rule = system.kinds.rule(system.kind_of(slot), system.kind_of(other));
  return rule != nullptr && rule->friction ? *rule->friction : system.laws.friction;
}

/// Sets the normal and gap of a contact between circles, where b lies at `offset` and is set to move by `shift`.
/// If they would come within the skin, the normal is that of the moment they do; if they would pass, it is that of
/// their closest approach. Either way a plane parts them, and it does not catch a disc that would have missed.
void aim(PileContact& contact, Vec2 offset, Vec2 shift, double reach) {
  const double distance = norm(offset);
  contact.normal = distance > 0 ? offset * (1 / distance) : Vec2{1, 0};
  contact.gap = distance - reach;
  if (contact.gap <= contact.skin || contact.gap + dot(contact.normal, shift) >= contact.skin) return;
  const double touch = contact_time(Encounter<double>{0, offset.x, offset.y, shift.x, shift.y, reach + contact.skin});
  const Vec2 then = offset + shift * std::min({touch, -dot(offset, shift) / dot(shift, shift), 1.0});
  contact.normal = then / norm(then);
  contact.gap = dot(contact.normal, offset) - reach;
}

/// Sets the plane of a contact with the inside of an arc to the tangent at which the disc's `shift` will end. Its
/// centre must stay within `room` of the arc's.
void aim_inside(PileContact& contact, Vec2 centre, Vec2 shift, double room) {
  const Vec2 then = centre + shift;
  if (dot(then, centre) <= 0) return;
  contact.normal = then / norm(then);
  contact.gap = room - dot(contact.normal, centre);
}

/// The skin would wedge a disc in an opening that it fits exactly. So if its `path` grazes a rim that lies at
/// `-offset`, the plane between them is turned to lie along that path. `centre` is the disc's, from the part's origin.
void let_graze(PileContact& contact, const ObstaclePart& part, Vec2 centre, Vec2 offset, Vec2 path, double reach) {
  if (contact.gap > 2 * contact.skin || !(dot(offset, path) < 0)) return;
  const Vec2 outward = turned_left(path) * ((cross(path, offset) > 0 ? 1 : -1) / norm(path));
  const double gap =
      dot(outward, centre) - part.visit([&](const auto& shape) { return shape.support(outward); }) - reach;
  if (!(gap >= -contact.tolerance)) return;
  contact.normal = -outward;
  contact.gap = gap;
}

/// Whether an end of an arc is clearly nearer to a point than its other end.
bool is_nearer_end(const Obstacles& obstacles, const ObstaclePart& end, Vec2 point) {
  return std::ranges::none_of(obstacles.owner(end).parts, [&](Partner partner) {
    const ObstaclePart& other = obstacles.part(partner);
    return other.is_corner && norm(point - other.origin) < norm(point - end.origin) * (1 + 1e-9) && &other != &end;
  });
}

}  // namespace

std::span<Island> ContactFinder::find(System& system, const Grid* grid, double tick) {
  tick_ = tick;
  obstacle_travel_ = system.obstacles.top_speed() * tick;
  index_of_.resize(system.bodies.size());
  // Sleepers come up in an order that depends on the grid, so after waking any, the search starts again.
  for (bool woke = true; woke;) {
    members_.clear();
    contacts_.clear();
    free_neighbours.clear();
    const std::size_t awake = system.pile.members.size();
    for (const Slot slot : system.pile.members) enlist(system, slot);
    for (std::uint32_t index = 0; index < members_.size(); ++index) scan(system, grid, index);
    woke = members_.size() > awake;
    if (woke) keep_distinct(system.pile.members);
  }
  keep_distinct(free_neighbours);
  sort_into_islands();
  for (Island& island : islands_) island.tick = tick;
  return islands_;
}

void ContactFinder::enlist(const System& system, Slot slot) {
  const Body& body = system.bodies[slot];
  const Vec2 velocity = system.pile_states[slot].velocity;
  index_of_[slot] = static_cast<std::uint32_t>(members_.size());
  const double radius = system.radius(slot);
  const double swell = greater(system.swell(slot), 0.0);
  members_.push_back({.slot = slot,
                      .watched = system.laws.thermostat || system.kinds.has_actions(),
                      .radius = radius,
                      .swell = swell,
                      .inverse_mass = 1 / body.mass,
                      .reach = least_reach(system.laws, radius) +
                               (1.25 * norm(velocity) + 4 * swell + 2 * system.laws.gravity_strength * tick_) * tick_,
                      .velocity = velocity,
                      .rim = system.laws.has_friction() ? system.rotations[slot].spin * radius : 0});
}

void ContactFinder::scan(System& system, const Grid* grid, std::uint32_t index) {
  const Obstacles& obstacles = system.obstacles;
  const Slot slot = members_[index].slot;
  const Body& body = system.bodies[slot];
  // Of each pair, the disc with the longer reach lists the contact, so twice its own reach covers them both.
  const double reach = members_[index].reach;
  if (grid == nullptr) collect_near(system, nullptr, {}, 0, near_);
  const double gap = greater(2 * reach, reach + obstacle_travel_);
  const std::span<const Partner> near = grid == nullptr ? near_ : grid->collect_around(body, body.position, gap, near_);
  candidates += near.size();

  const bool periodic = obstacles.period() != Vec2{};
  const double range = body.radius + 2 * reach;
  parts_.clear();
  close_.resize(std::max(close_.size(), near.size()));
  std::size_t count = 0;
  for (const Partner other : near) {
    if (other >= first_obstacle) [[unlikely]] {
      parts_.push_back(other);
    } else if (system.roles[other] == Role::free) [[unlikely]] {
      free_neighbours.push_back(other);
    } else {
      const Body& neighbour = system.bodies[other];
      const Vec2 offset =
          periodic ? obstacles.shortest(neighbour.position - body.position) : neighbour.position - body.position;
      close_[count] = other;
      count += static_cast<std::size_t>(dot(offset, offset) < (range + neighbour.radius) * (range + neighbour.radius)) &
               static_cast<std::size_t>(other != slot);
    }
  }

  std::size_t partners = 0;
  for (const Slot other : std::span(close_).first(count)) {
    if (body.radius + system.bodies[other].radius == 0 || !system.is_solid(slot, other)) continue;
    if (system.roles[other] == Role::asleep) [[unlikely]] {
      bring_member_to_now(system, other);
      join_pile(system, other);
      enlist(system, other);
    }
    const double other_reach = members_[index_of_[other]].reach;
    close_[partners] = other;
    partners += static_cast<std::size_t>(other_reach < reach) |
                (static_cast<std::size_t>(other_reach == reach) & static_cast<std::size_t>(other > slot));
  }
  // An insertion sort, since the list is short.
  for (std::size_t i = 1; i < partners; ++i) {
    for (std::size_t k = i; k > 0 && close_[k] < close_[k - 1]; --k) std::swap(close_[k], close_[k - 1]);
  }
  Slot previous = nobody;
  for (const Slot other : std::span(close_).first(partners)) {
    if (std::exchange(previous, other) == other) continue;
    const Body& neighbour = system.bodies[other];
    const Vec2 offset = neighbour.position - body.position;
    if (!periodic) {
      add_pair(system, index, other, offset);
    } else {
      obstacles.for_each_shift(offset, {}, range + neighbour.radius,
                               [&](Vec2 shift) { add_pair(system, index, other, offset - shift); });
    }
  }
  add_obstacles(system, index);
}

void ContactFinder::add_pair(const System& system, std::uint32_t index, Slot other, Vec2 offset) {
  const Member& a = members_[index];
  const Member& b = members_[index_of_[other]];
  const double range = a.radius + b.radius + a.reach + b.reach;
  if (dot(offset, offset) >= range * range) return;
  PileContact& contact =
      contacts_.emplace_back(PileContact{.a = index,
                                         .b = index_of_[other],
                                         .partner = other,
                                         .skin = skin_for(system.laws, lesser(a.radius, b.radius)),
                                         .tolerance = tolerance_for(a.radius + b.radius, system.bodies[other].position),
                                         .friction = friction_between(system, a.slot, other)});
  aim(contact, offset, (b.velocity - a.velocity) * tick_, a.radius + b.radius);
}

void ContactFinder::add_obstacles(const System& system, std::uint32_t index) {
  const Obstacles& obstacles = system.obstacles;
  Member& member = members_[index];
  const Vec2 position = system.bodies[member.slot].position;
  // A point is held a little way off, so that rounding cannot put it on the other side of a segment.
  const double radius = greater(member.radius, 1e-4 * system.laws.least_radius);
  const PileContact blank{.a = index,
                          .b = PileContact::fixed,
                          .skin = skin_for(system.laws, radius),
                          .tolerance = tolerance_for(radius, position)};
  for (unsigned wall = 0; wall < 4; ++wall) {
    const double gap = obstacles.wall_distance(wall, position) - radius;
    if (gap >= member.reach || !system.is_solid(member.slot, first_obstacle + wall)) continue;
    PileContact& contact = contacts_.emplace_back(blank);
    contact.partner = first_obstacle + wall;
    contact.friction = friction_between(system, member.slot, contact.partner);
    contact.normal = -Obstacles::wall_normal(wall);
    contact.gap = gap;
  }
  if (parts_.empty()) return;

  keep_distinct(parts_);
  const std::size_t first_contact = contacts_.size();
  part_contacts_.clear();
  for (const Partner partner : parts_) {
    const ObstaclePart& part = obstacles.part(partner);
    const bool solid = system.is_solid(member.slot, partner);
    member.watched |= !solid || !is_proven_against(part, system.now);
    // The nearest point of a side stands for its corners. But an arc can hold a disc between both its ends.
    const ObstacleState& owner = obstacles.owner(part);
    if (!solid || (part.is_corner && owner.party != Party::arc)) continue;
    const Vec2 seen = part.seen(position, system.now);
    const double range = member.reach + norm(part.velocity) * tick_;
    const Vec2 velocity = member.velocity - part.velocity;
    obstacles.for_each_shift(seen, part.bounds(), radius + range, [&](Vec2 shift) {
      const Vec2 offset = part.offset_to(seen - shift);
      const double reach = radius + part.thickness();
      if (norm(offset) - reach >= range || (part.is_corner && is_nearer_end(obstacles, part, seen - shift))) return;
      PileContact& contact = contacts_.emplace_back(blank);
      contact.partner = partner;
      contact.friction = friction_between(system, member.slot, partner);
      aim(contact, -offset, part.length() == 0 ? velocity * -tick_ : Vec2{}, reach);
      const Vec2 centre = seen - shift - part.origin;
      const double place = part.line() != nullptr ? dot(centre, part.line()->along) : -1;
      part_contacts_.push_back({centre, reach, place >= 0 && place <= part.length()});
      if (part_contacts_.back().on_face) {
        contact.normal = -part.line()->outward(centre);
        contact.gap = -dot(contact.normal, centre) - reach;
      } else if (const Bow* bow = part.bow(); bow != nullptr && bow->spans(centre)) {
        if (bow->cups(centre))
          aim_inside(contact, centre, (velocity + system.laws.gravity * tick_) * tick_, bow->radius - reach);
      } else {
        let_graze(contact, part, centre, offset, velocity + system.laws.gravity * tick_, reach);
      }
    });
  }
  smooth_joints(system, first_contact);
}

// The end of a segment would stand out of a floor by the height of the skin, and trip a disc that rolls over the joint.
// So an end that lies behind the face which the disc is over is dropped, or gives way to its own segment's face.
void ContactFinder::smooth_joints(const System& system, std::size_t first_contact) {
  const auto contacts = std::span(contacts_).subspan(first_contact);
  for (std::size_t i = 0; i < contacts.size(); ++i) {
    PileContact& end = contacts[i];
    const ObstaclePart& part = system.obstacles.part(end.partner);
    const auto [centre, reach, on_face] = part_contacts_[i];
    if (on_face || part.line() == nullptr) continue;
    const Vec2 from_end = part.line()->offset_to(centre);
    for (std::size_t k = 0; k < contacts.size(); ++k) {
      const Vec2 up = -contacts[k].normal;
      const double least_gap = contacts[k].gap - end.tolerance / 2;
      if (!part_contacts_[k].on_face || dot(up, from_end) - reach < least_gap) continue;
      const Vec2 outward = part.line()->outward(centre);
      if (dot(up, centre) - part.line()->support(up) - reach >= least_gap) {
        end.gap = never;
      } else if (dot(outward, centre) - reach >= lesser(least_gap, 0.0)) {
        end.normal = -outward;
        end.gap = dot(outward, centre) - reach;
      }
      break;
    }
  }
  const auto dropped = std::ranges::remove(contacts, never, &PileContact::gap);
  contacts_.resize(contacts_.size() - dropped.size());
}

void ContactFinder::sort_into_islands() {
  sets_.reset(members_.size());
  for (const PileContact& contact : contacts_) {
    if (contact.with_disc()) sets_.join(contact.a, contact.b);
  }
  sizes_.clear();
  island_of_.resize(members_.size());
  place_of_.resize(members_.size());
  for (std::uint32_t index = 0; index < members_.size(); ++index) {
    const std::uint32_t first = sets_.find(index);
    island_of_[index] = first == index ? static_cast<std::uint32_t>(sizes_.size()) : island_of_[first];
    if (first == index) sizes_.emplace_back();
    place_of_[index] = sizes_[island_of_[index]].first++;
  }
  islands_.clear();
  if (sizes_.size() == 1) return islands_.push_back({members_, contacts_});

  for (const PileContact& contact : contacts_) ++sizes_[island_of_[contact.a]].second;
  sorted_members_.resize(std::max(sorted_members_.size(), members_.size()));
  sorted_contacts_.resize(std::max(sorted_contacts_.size(), contacts_.size()));
  Member* next_member = sorted_members_.data();
  PileContact* next_contact = sorted_contacts_.data();
  for (auto& [members, contacts] : sizes_) {
    islands_.push_back({{next_member, members}, {next_contact, contacts}});
    next_member += members;
    next_contact += std::exchange(contacts, 0);
  }
  for (std::uint32_t index = 0; index < members_.size(); ++index) {
    islands_[island_of_[index]].members[place_of_[index]] = members_[index];
  }
  for (const PileContact& contact : contacts_) {
    const std::uint32_t island = island_of_[contact.a];
    PileContact& sorted = islands_[island].contacts[sizes_[island].second++] = contact;
    sorted.a = place_of_[contact.a];
    if (contact.with_disc()) sorted.b = place_of_[contact.b];
  }
}

}  // namespace carom::core
