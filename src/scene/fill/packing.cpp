#include "scene/fill/packing.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace carom {
namespace {

constexpr double skin_share = 0.25;

/// Larger size classes first, as the search for neighbours needs; then in bands, so that neighbours share the cache.
std::vector<Loose> in_working_order(std::vector<Loose> discs, double spacing) {
  std::ranges::stable_sort(discs, {}, [&](const Loose& loose) {
    const int size_class = std::ilogb(std::max(loose.disc->radius / spacing, 1.0));
    return std::pair(-size_class, std::floor(loose.disc->y / spacing));
  });
  return discs;
}

/// The force along `offset` on a disc that should be `contact` away, and its part in the strain.
Vec2 spring(Vec2 offset, double contact, Packing::Strain& strain) {
  const double distance = norm(offset);
  const double depth = contact - distance;
  const double share = depth / contact;
  strain.energy += share * share;
  strain.deepest = std::max(strain.deepest, share);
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

Packing::Packing(const std::vector<Loose>& discs, const TakenSpace& taken)
    : taken_(&taken), discs_(in_working_order(discs, taken.spacing())), motions_(discs.size()) {
  grains_.reserve(discs_.size());
  for (const Loose& loose : discs_) grains_.push_back({.position = {loose.disc->x, loose.disc->y}});
}

void Packing::resize(double scale, double wall_scale) {
  for (std::size_t i = 0; i < discs_.size(); ++i) {
    const double radius = discs_[i].disc->radius;
    const Plot& plot = discs_[i].group->plot;
    grains_[i].radius = radius * scale;
    motions_[i] = {.skin = skin_share * std::clamp(radius, taken_->spacing() / 2, 2 * taken_->spacing()),
                   .across = held_between(plot.x, radius * wall_scale),
                   .up = held_between(plot.y, radius * wall_scale)};
  }
  steps_downhill_ = 0;
  find_neighbours();
}

void Packing::find_neighbours() {
  const Periods periods = taken_->periods();
  CircleIndex index(periods, 2 * taken_->spacing());
  pairs_.clear();
  contacts_.clear();
  for (std::uint32_t i = 0; i < grains_.size(); ++i) {
    Vec2& position = grains_[i].position;
    position = {periods.x.wrapped(position.x), periods.y.wrapped(position.y)};
    Motion& motion = motions_[i];
    motion.listed_at = position;
    // A mass for each spring keeps the step stable for a disc with any number of neighbours.
    motion.mass = 1;
    const double reach = grains_[i].radius + motion.skin;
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

Packing::Strain Packing::push() {
  const Periods periods = taken_->periods();
  Strain strain;
  for (Grain& grain : grains_) grain.force = {};
  for (const Pair pair : pairs_) {
    Grain& a = grains_[pair.a];
    Grain& b = grains_[pair.b];
    const Vec2 offset{periods.x.nearest(a.position.x - b.position.x), periods.y.nearest(a.position.y - b.position.y)};
    if (!is_shorter(offset, a.radius + b.radius)) continue;
    const Vec2 force = spring(offset, a.radius + b.radius, strain);
    a.force = a.force + force;
    b.force = b.force - force;
  }
  for (const Contact& contact : contacts_) {
    Grain& grain = grains_[contact.grain];
    const Vec2 offset = contact.obstacle.offset_to(grain.position);
    if (!is_shorter(offset, grain.radius + contact.obstacle.radius)) continue;
    grain.force = grain.force + spring(offset, grain.radius + contact.obstacle.radius, strain);
  }
  return strain;
}

// The momentum builds up as in Nesterov's method, and starts again from nothing when the whole moves uphill.
bool Packing::move() {
  const double momentum = steps_downhill_ / (steps_downhill_ + 3);
  double power = 0;
  bool stale = false;
  for (std::size_t i = 0; i < grains_.size(); ++i) {
    Grain& grain = grains_[i];
    Motion& motion = motions_[i];
    Vec2& velocity = motion.velocity;
    power += dot(grain.force, velocity);
    velocity = velocity * momentum + grain.force / motion.mass;
    advance(grain.position.x, velocity.x, motion.across);
    advance(grain.position.y, velocity.y, motion.up);
    stale |= !is_shorter(grain.position - motion.listed_at, motion.skin);
  }
  steps_downhill_ = power < 0 ? 0 : steps_downhill_ + 1;
  return stale;
}

void Packing::store() const {
  for (std::size_t i = 0; i < discs_.size(); ++i) {
    discs_[i].disc->x = grains_[i].position.x;
    discs_[i].disc->y = grains_[i].position.y;
  }
}

}  // namespace carom
