#pragma once

#include "core/system.hpp"

// Contacts with whichever periodic images are near, for any kind of motion.
namespace carom::core {

/// Lowers `hit` by every image of `partner`, a disc or a feature, whose surface is now within `range` along each axis.
template <class Motion>
void lower_by_images(const Motion& motion, const System& system, Slot slot, Partner partner, Vec2 range, Hit& hit) {
  const Vec2 position = system.position(slot);
  const double radius = system.bodies[slot].radius;
  if (partner < first_obstacle) {
    system.arena.for_each_shift(
        system.position(partner) - position, {-range, range}, radius + system.bodies[partner].radius,
        [&](Vec2 shift) { hit.lower(motion.pair_time(slot, partner, shift, hit.time), partner); });
  } else if (!bare) {
    const Region bounds = system.arena.feature(partner).bounds();
    system.arena.for_each_shift(position, {bounds.from - range, bounds.to + range}, radius, [&](Vec2 shift) {
      hit.lower(motion.feature_time(slot, partner, shift, hit.time), partner);
    });
  }
}

/// The centre of a disc that is now striking a feature, from the origin of the image that it strikes.
template <class Motion>
Vec2 offset_from_struck(const Motion& motion, const System& system, Slot slot, Partner partner) {
  const Arena& arena = system.arena;
  const Feature& feature = arena.feature(partner);
  const Vec2 position = system.position(slot);
  Vec2 struck;
  if (arena.period() != Vec2{}) {
    double earliest = never;
    const double reach = system.bodies[slot].radius + taxicab(arena.period()) / 64;
    arena.for_each_shift(position, feature.bounds(), reach, [&](Vec2 shift) {
      const double time = motion.feature_time(slot, partner, shift, never);
      if (time >= earliest) return;
      earliest = time;
      struck = shift;
    });
  }
  return position - struck - feature.origin;
}

/// The direction in which a feature pushes a disc centred at `offset` from its origin. Not of unit length.
inline Vec2 outward_from(const Feature& feature, Vec2 offset) {
  if (feature.is_circle()) return offset;
  return cross(feature.along, offset) > 0 ? turned_left(feature.along) : -turned_left(feature.along);
}

/// The same for any obstacle that a disc is now striking.
template <class Motion>
Vec2 outward_from(const Motion& motion, const System& system, Slot slot, Partner obstacle) {
  if (bare || obstacle < first_feature) return Arena::wall_normal(obstacle - first_obstacle);
  return outward_from(system.arena.feature(obstacle), offset_from_struck(motion, system, slot, obstacle));
}

}  // namespace carom::core
