#include "scene/fill/packing.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "core/base/sort_by.hpp"

namespace carom {
namespace {

constexpr double skin_share = 0.25;

/// Sorts the larger size classes first, as the search for neighbours needs, and then in bands, so that neighbours share
/// the cache.
std::vector<GroupDisc> in_working_order(std::vector<GroupDisc> discs, double spacing) {
  core::sort_by(discs, [&](const GroupDisc& member) {
    const int size_class = std::ilogb(std::max(member.disc->radius / spacing, 1.0));
    return std::pair<double, double>(-size_class, std::floor(member.disc->y / spacing));
  });
  return discs;
}

/// Returns the force along `offset` on a disc that should be `contact` away, and its part in the overlaps.
Vec2 spring(Vec2 offset, double contact, Packing::Overlaps& overlaps) {
  const double distance = norm(offset);
  const double depth = contact - distance;
  const double share = depth / contact;
  overlaps.energy += share * share;
  overlaps.deepest = std::max(overlaps.deepest, share);
  if (distance == 0) return {depth, 0};
  return offset * (depth / distance);
}

Range held_between(const Extent& extent, double radius) {
  constexpr double anywhere = std::numeric_limits<double>::infinity();
  return extent.wraps ? Range{-anywhere, anywhere} : extent.centres(radius);
}

void advance(double& place, double& velocity, Range walls) {
  const double wanted = place + velocity;
  place = std::clamp(wanted, walls.low, walls.high);
  if (place != wanted) velocity = 0;
}

}  // namespace

Packing::Packing(const std::vector<GroupDisc>& discs, const TakenSpace& taken)
    : taken_(&taken), discs_(in_working_order(discs, taken.spacing())), motions_(discs.size()) {
  soft_discs_.reserve(discs_.size());
  for (const GroupDisc& member : discs_) soft_discs_.push_back({.position = {member.disc->x, member.disc->y}});
}

void Packing::resize(double scale, double wall_scale) {
  for (std::size_t i = 0; i < discs_.size(); ++i) {
    const double radius = discs_[i].disc->radius;
    const FillRegion& region = discs_[i].group->region;
    soft_discs_[i].radius = radius * scale;
    motions_[i] = {.skin = skin_share * std::clamp(radius, taken_->spacing() / 2, 2 * taken_->spacing()),
                   .across = held_between(region.x, radius * wall_scale),
                   .up = held_between(region.y, radius * wall_scale)};
  }
  wall_scale_ = wall_scale;
  steps_downhill_ = 0;
  find_neighbours();
}

void Packing::find_neighbours() {
  const Periods periods = taken_->periods();
  CircleIndex index(periods, 2 * taken_->spacing());
  pairs_.clear();
  contacts_.clear();
  for (std::uint32_t i = 0; i < soft_discs_.size(); ++i) {
    Vec2& position = soft_discs_[i].position;
    position = {periods.x.wrapped(position.x), periods.y.wrapped(position.y)};
    Motion& motion = motions_[i];
    motion.listed_at = position;
    // A mass for each spring keeps the step stable for a disc with any number of neighbours.
    motion.mass = 1;
    const double reach = soft_discs_[i].radius + motion.skin;
    index.any_overlapping(position, reach, [&](const CircleIndex::Circle& other, Vec2 /*offset*/) {
      pairs_.push_back({i, other.tag});
      ++motion.mass;
      ++motions_[other.tag].mass;
      return false;
    });
    taken_->any_overlapping(position, reach, [&](const Capsule& obstacle) {
      contacts_.push_back({i, obstacle});
      ++motion.mass;
      return false;
    });
    index.insert(position, reach, i);
  }
}

Packing::Overlaps Packing::push() {
  const Periods periods = taken_->periods();
  Overlaps overlaps;
  for (SoftDisc& soft_disc : soft_discs_) soft_disc.force = {};
  for (const Pair pair : pairs_) {
    SoftDisc& a = soft_discs_[pair.a];
    SoftDisc& b = soft_discs_[pair.b];
    const Vec2 offset{periods.x.nearest(a.position.x - b.position.x), periods.y.nearest(a.position.y - b.position.y)};
    if (!is_shorter(offset, a.radius + b.radius)) continue;
    const Vec2 force = spring(offset, a.radius + b.radius, overlaps);
    a.force = a.force + force;
    b.force = b.force - force;
  }
  for (const Contact& contact : contacts_) {
    SoftDisc& soft_disc = soft_discs_[contact.soft_disc];
    const Vec2 offset = contact.obstacle.offset_to(soft_disc.position);
    if (!is_shorter(offset, soft_disc.radius + contact.obstacle.radius)) continue;
    soft_disc.force = soft_disc.force + spring(offset, soft_disc.radius + contact.obstacle.radius, overlaps);
  }
  return overlaps;
}

// The momentum builds up as in Nesterov's method, and starts again from nothing when the whole moves uphill.
bool Packing::move() {
  const double momentum = steps_downhill_ / (steps_downhill_ + 3);
  double power = 0;
  bool stale = false;
  for (std::size_t i = 0; i < soft_discs_.size(); ++i) {
    SoftDisc& soft_disc = soft_discs_[i];
    Motion& motion = motions_[i];
    Vec2& velocity = motion.velocity;
    power += dot(soft_disc.force, velocity);
    velocity = velocity * momentum + soft_disc.force / motion.mass;
    advance(soft_disc.position.x, velocity.x, motion.across);
    advance(soft_disc.position.y, velocity.y, motion.up);
    if (const FillRegion& region = discs_[i].group->region; region.round) {
      const Vec2 held = region.held(soft_disc.position, discs_[i].disc->radius * wall_scale_);
      velocity = velocity + (held - std::exchange(soft_disc.position, held));
    }
    stale |= !is_shorter(soft_disc.position - motion.listed_at, motion.skin);
  }
  steps_downhill_ = power < 0 ? 0 : steps_downhill_ + 1;
  return stale;
}

bool Packing::store() const {
  for (std::size_t i = 0; i < discs_.size(); ++i) {
    discs_[i].disc->x = soft_discs_[i].position.x;
    discs_[i].disc->y = soft_discs_[i].position.y;
  }
  return std::ranges::none_of(soft_discs_, [&](const SoftDisc& each) { return taken_->encloses(each.position); });
}

}  // namespace carom
