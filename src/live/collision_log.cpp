#include "live/collision_log.hpp"

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>

namespace carom::live {

void CollisionLog::record(World& world, bool on) {
  recording_ = on;
  world.record_collisions(on);
}

std::vector<Collision> CollisionLog::take(World& world) {
  collect(world);
  return std::exchange(collected_, {});
}

Result<std::optional<Collision>> CollisionLog::step(World& world, double latest, const KeepGoing& keep_going,
                                                    const std::optional<KindPair>& between) {
  collect(world);
  world.record_collisions(true);
  const Result<void> advanced = between ? world.advance_to_next_collision(latest, *between, keep_going)
                                        : world.advance_to_next_collision(latest, keep_going);
  world.record_collisions(recording_);
  const std::vector<Collision> found = world.take_collisions();
  if (recording_) collected_.insert(collected_.end(), found.begin(), found.end());
  if (!advanced) return advanced.error();
  const std::vector<std::string> names = between ? world.kind_names() : std::vector<std::string>();
  const auto is = [&](std::uint16_t kind, const std::string& wanted) { return wanted == "*" || names[kind] == wanted; };
  const auto first = std::ranges::find_if(found, [&](const Collision& hit) {
    return !between || (is(hit.a_kind, between->first) && is(hit.b_kind, between->second)) ||
           (is(hit.b_kind, between->first) && is(hit.a_kind, between->second));
  });
  return first == found.end() ? std::nullopt : std::optional(*first);
}

void CollisionLog::replace_world(World& world, World next) {
  collect(world);
  world = std::move(next);
  world.record_collisions(recording_);
}

void CollisionLog::collect(World& world) {
  std::vector<Collision> taken = world.take_collisions();
  if (collected_.empty()) {
    collected_ = std::move(taken);  // A long run's records are not copied.
  } else {
    collected_.insert(collected_.end(), taken.begin(), taken.end());
  }
}

}  // namespace carom::live
