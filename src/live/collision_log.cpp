#include "live/collision_log.hpp"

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

Result<std::optional<Collision>> CollisionLog::step(World& world, double latest, const KeepGoing& keep_going) {
  collect(world);
  world.record_collisions(true);
  const Result<void> advanced = world.advance_to_next_collision(latest, keep_going);
  world.record_collisions(recording_);
  const std::vector<Collision> found = world.take_collisions();
  if (recording_) collected_.insert(collected_.end(), found.begin(), found.end());
  if (!advanced) return advanced.error();
  return found.empty() ? std::nullopt : std::optional(found.front());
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
