#include "core/pile/flight_check.hpp"

#include <algorithm>

#include "core/base/assert.hpp"
#include "core/base/keep_distinct.hpp"
#include "core/motion/passage.hpp"
#include "core/pile/room.hpp"
#include "core/pile/rows.hpp"
#include "core/pile/ties.hpp"

namespace carom::core {

namespace {

/// How near two centres that start `apart` may come: within rounding of `reach`, or no nearer than they are, L.
double least_distance(double reach, double apart, Vec2 position) {
  const double rounding = 0x1p-50 * (apart + taxicab(position));
  return greater(lesser(reach - tolerance_for(reach, position), apart - rounding), lesser(reach, apart) / 2);
}

/// Lists a conflict, unless it is an impact that the events can time. Then they are left to watch for it.
void report(Tick& tick, const Conflict& conflict, double gap, std::vector<Conflict>& conflicts) {
  const Index second = conflict.b == absent ? conflict.a : conflict.b;
  const Vec2 other = conflict.b == absent ? conflict.surface_shift / tick.length : tick.steps[second].velocity;
  const double closing = dot(conflict.normal, tick.steps[conflict.a].velocity - other);
  if (tick.is_precise(conflict.a) && tick.is_precise(second) &&
      is_later_impact(tick, tick.members[conflict.a], tick.members[second], gap, closing)) {
    tick.steps[conflict.a].watched = true;
  } else {
    conflicts.push_back(conflict);
  }
}

/// The second member lies at `offset`, and its flight is `shift` longer.
void check_pair(Tick& tick, Index first, Index second, Vec2 offset, Vec2 shift, std::vector<Conflict>& conflicts) {
  const Member& a = tick.members[first];
  const Member& b = tick.members[second];
  const double reach = a.radius + b.radius;
  const double growth = a.growth + b.growth;
  if (misses_circle(offset, shift, reach + growth)) return;

  const double apart = norm(offset);
  if (reach - apart > tuning::skin * tick.scale(a, b) || reach + growth == 0) return;  // They are being parted.
  const double least = least_distance(reach, apart, a.position);
  const double start = (apart - least) * (apart + least);
  const double slope = dot(offset, shift) - least * growth;
  const double bend = dot(shift, shift) - growth * growth;
  const double discriminant = slope * slope - bend * start;
  const bool dips = slope < 0 && -slope < bend && discriminant > 0;
  if (!(dips || start + 2 * slope + bend < 0) || !tick.system->is_solid(a.slot, b.slot)) return;
  const double wait = start > 0 ? start / (std::sqrt(greater(discriminant, 0.0)) - slope) : 0;
  const Vec2 touch = offset + shift * lesser(wait, 1.0);
  const Vec2 normal = touch == Vec2{} ? Vec2{1, 0} : touch / norm(touch);
  report(tick, {first, second, nobody, normal, dot(normal, offset) - lesser(reach, apart) - growth}, apart - reach,
         conflicts);
}

void check_walls(Tick& tick, Index index, std::vector<Conflict>& conflicts) {
  const Member& member = tick.members[index];
  const Vec2 shift = tick.steps[index].shift;
  const double reach = reach_to(tick, member, first_obstacle);
  for (unsigned wall = 0; wall < 4; ++wall) {
    const double gap = tick.system->obstacles.wall_distance(wall, member.position) - reach;
    const Vec2 normal = -Obstacles::wall_normal(wall);
    const double closing = dot(normal, shift) + member.growth;
    if (closing <= greater(gap, 0.0)) continue;
    const double spare = greater(gap + tolerance_for(reach, member.position), 0x1p-50 * taxicab(member.position));
    if (closing <= spare || !tick.system->is_solid(member.slot, first_obstacle + wall)) continue;
    report(tick, {index, absent, first_obstacle + wall, normal, greater(gap, 0.0) - member.growth}, gap, conflicts);
  }
}

/// Checks a flight against a part whose outline moves straight and evenly, if at all.
void check_part(Tick& tick, Index index, Partner partner, const PartImage& image, std::vector<Conflict>& conflicts) {
  const Member& member = tick.members[index];
  const Piece& part = image.piece;
  const Vec2 centre = image.from_origin();
  const Vec2 travel = tick.system->obstacles.frame(partner).velocity * tick.length;
  const Vec2 shift = tick.steps[index].shift - travel;
  if (shift == Vec2{} && member.growth == 0) return;
  const double reach = reach_to(tick, member, partner);
  const double apart = part.visit([&](const auto& shape) { return norm(shape.offset_to(centre)); });
  const double least = least_distance(reach, apart, member.position);
  const Approach flight{centre, shift, {}, least, member.growth};
  const double wait = part.visit([&](const auto& shape) { return shape.curved_time(flight, 0, 1, 0); });
  if (wait > 1) return;

  const Vec2 touch = centre + shift * wait;
  const Vec2 outward = part.visit([&](const auto& shape) { return shape.outward(touch); });
  Vec2 normal = outward == Vec2{} ? Vec2{0, -1} : outward / -norm(outward);
  double room = dot(normal, touch - centre) - (lesser(reach, apart) - least) - member.growth * (1 - wait);
  if (const Bow* bow = part.bow(); bow != nullptr && bow->cups(touch)) {
    // Inside a circle it is the end of a flight that comes nearest.
    const Vec2 end = centre + shift;
    const double circle = bow->radius - lesser(reach, apart) - member.growth;
    if (norm(end) > greater(circle, 0.0)) {
      normal = end / norm(end);
      room = circle - dot(normal, centre);
    }
  }
  report(tick, {index, absent, partner, normal, room, travel}, apart - reach, conflicts);
}

/// Does the same for a part that sweeps or accelerates.
void check_passage(Tick& tick, Index index, Partner partner, const PartImage& image, std::vector<Conflict>& conflicts) {
  const Member& member = tick.members[index];
  const Vec2 shift = tick.steps[index].shift;
  Frame frame = tick.system->obstacles.frame(partner).from(tick.system->now);
  frame.pivot = tick.system->obstacles.frame(partner).pivot;  // The image leaves out the travel so far.
  const double reach = reach_to(tick, member, partner);
  const double apart = norm(image.offset());
  const double least = least_distance(reach, apart, member.position);
  const Passage passage{
      {image.point, shift / tick.length, {}, least, member.growth / tick.length}, 0, image.piece, frame};
  const double time = first_contact(passage, 0, tick.length);
  if (time > tick.length) return;

  const auto seen_at = [&](double then) { return passage.disc_at(then).offset - frame.travel(then).offset; };
  const auto piece_at = [&](double then) { return image.piece.turned_about(frame.pivot, frame.turn(then)); };
  const Piece touched = piece_at(time);
  const Vec2 outward = touched.outward(seen_at(time) - touched.origin);
  const Vec2 normal = outward == Vec2{} ? Vec2{0, -1} : outward / -norm(outward);
  const Vec2 travel = frame.flight_at(seen_at(time) - frame.pivot, time).velocity * tick.length;
  // The flight must give up all that it would close from there on, along the tangent or along the true surface.
  const double closing = dot(normal, shift - travel);
  const double depth = greater((closing + member.growth) * (1 - time / tick.length),
                               least + member.growth - norm(piece_at(tick.length).offset_to(seen_at(tick.length))));
  const double room = closing - depth - (lesser(reach, apart) - least);
  report(tick, {index, absent, partner, normal, room, travel}, apart - reach, conflicts);
}

}  // namespace

void FlightCheck::note_stray(Tick& tick, Index index) {
  const Member& member = tick.members[index];
  Step& step = tick.steps[index];
  CAROM_ASSERT(std::isfinite(taxicab(step.shift)), "a flight is finite");
  if (!std::exchange(step.strayed, true)) strays_.push_back(index);
  const double spread = taxicab(step.shift - member.forecast) + member.growth;
  if (!neighbours_.covers(member, spread)) neighbours_.cover(tick, member, spread + member.margin);
  enqueue(tick, index);
}

void FlightCheck::move(Tick& tick, Index index, Vec2 shift) {
  Step& step = tick.steps[index];
  step.shift = shift;
  step.corrected = true;
  leaves_margin(tick.members[index], shift) ? note_stray(tick, index) : enqueue(tick, index);
}

void FlightCheck::check_next(Tick& tick, std::vector<Conflict>& conflicts) {
  CAROM_ASSERT(next_ < queue_.size(), "a member waits");
  const Index first = queue_[next_++];
  tick.steps[first].queued = false;
  if (next_ + 1 < queue_.size()) neighbours_.prefetch_list(tick.members[queue_[next_ + 1]].slot);
  if (next_ < queue_.size()) __builtin_prefetch(neighbours_.of(tick.members[queue_[next_]].slot).data());
  const Member& member = tick.members[first];
  const Obstacles& obstacles = tick.system->obstacles;
  const bool periodic = obstacles.period() != Vec2{};
  for (const Slot slot : neighbours_.of(member.slot)) {
    const Index second = slot < tick.index_of.size() ? tick.index_of[slot] : absent;
    if (second == absent || second == first) continue;
    const Member& other = tick.members[second];
    const Vec2 offset = other.position - member.position;
    const Vec2 shift = tick.steps[second].shift - tick.steps[first].shift;
    const auto check = [&](Vec2 laps) { check_pair(tick, first, second, offset - laps, shift, conflicts); };
    if (periodic) {
      obstacles.for_each_shift(offset, {}, member.radius + other.radius + member.growth + other.growth + taxicab(shift),
                               check);
    } else {
      check({});
    }
  }
  if (tick.system->laws.bonded())
    check_bonds(tick, first, [&](const Conflict& conflict, double gap) { report(tick, conflict, gap, conflicts); });
  if (obstacles.has_walls()) check_walls(tick, first, conflicts);
  if (!obstacles.parts().empty()) check_parts(tick, first, conflicts);
}

void FlightCheck::check_parts(Tick& tick, Index index, std::vector<Conflict>& conflicts) {
  const System& system = *tick.system;
  const Member& member = tick.members[index];
  const Step& step = tick.steps[index];
  near_.clear();
  if (step.strayed) {
    const double travel = 2 * system.obstacles.top_speed(system.now, system.now + tick.length) * tick.length;
    collect_near(system, tick.grid, member.position, member.radius + member.margin + taxicab(step.shift) + travel,
                 near_);
    std::erase_if(near_, [&](Partner other) { return other < first_part || !system.is_solid(member.slot, other); });
    keep_distinct(near_);
  } else {
    auto pair = std::ranges::lower_bound(tick.near_parts, std::uint64_t{index} << 32);
    for (; pair != tick.near_parts.end() && *pair >> 32 == index; ++pair) near_.push_back(static_cast<Partner>(*pair));
  }
  for (const Partner partner : near_) {
    const ObstaclePart& part = system.obstacles.part(partner);
    const auto check = moves_evenly(system.obstacles, part) ? check_part : check_passage;
    for_each_image_near(tick, member, part, member.margin + passing_distance(tick, part, step.shift),
                        [&](const PartImage& image) { check(tick, index, partner, image, conflicts); });
  }
}

void FlightCheck::watch_sleepers(Tick& tick) {
  const System& system = *tick.system;
  for (const Index index : strays_) {
    if (!tick.may_have_sleepers) break;
    const Member& member = tick.members[index];
    const double reach = member.radius + member.growth + taxicab(tick.steps[index].shift);
    collect_near(system, tick.grid, member.position, reach, near_);
    tick.steps[index].watched |= std::ranges::any_of(near_, [&](Partner other) {
      if (other >= first_obstacle || system.roles[other] != Role::asleep) return false;
      const Body& body = system.bodies[other];
      return norm(system.obstacles.shortest(body.position - member.position)) <= reach + body.radius;
    });
  }
}

}  // namespace carom::core
