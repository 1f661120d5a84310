#pragma once

#include <functional>
#include <optional>
#include <utility>

#include "carom/world.hpp"
#include "render/draw_list_builder.hpp"

namespace carom::python {

/// Remembers the recent past of a world whose scene has trails, so that a picture can show them at any time. For any
/// other scene it holds nothing.
class TrailRecorder {
 public:
  TrailRecorder() = default;
  TrailRecorder(const TrailRecorder& other) : trails_(other.trails_) {}
  TrailRecorder(TrailRecorder&&) = default;
  TrailRecorder& operator=(const TrailRecorder&) = delete;
  TrailRecorder& operator=(TrailRecorder&&) = default;
  ~TrailRecorder() = default;

  [[nodiscard]] const Trails& trails() const { return trails_; }

  /// Takes a snapshot if one is due.
  void remember(const World& world, const Scene& scene) {
    if (!trails_.is_due(world.time(), scene.style.trails, world.size())) return;
    if (!builder_) builder_.emplace(scene);
    std::swap(builder_->trails(), trails_);
    builder_->remember(world);
    std::swap(builder_->trails(), trails_);
  }

  /// Takes the world to `time` by calling `advance`, unless that returns false on the way.
  bool advance_to(double time, const World& world, const Scene& scene, const std::function<bool(double)>& advance) {
    return Trails::advance_by_stops(world.time(), time, scene.style.trails, world.size(), advance,
                                    [&] { remember(world, scene); });
  }

  /// Runs a copy from before a call to the time at which that call ended, which was not known beforehand.
  void replay(World earlier, double time, const Scene& scene) {
    advance_to(time, earlier, scene, [&](double stop) { return static_cast<bool>(earlier.advance_to(stop)); });
  }

 private:
  Trails trails_;
  std::optional<DrawListBuilder> builder_;  // It colours the snapshots. A copy of the recorder makes its own.
};

}  // namespace carom::python
