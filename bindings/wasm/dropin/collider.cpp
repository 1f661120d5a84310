#include "collider.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "core/world/make_world.hpp"

namespace carom::dropin {

/// The page's clock, in milliseconds.
[[clang::import_module("host"), clang::import_name("now")]] double now();

namespace {

/// Collisions may take this many milliseconds of a frame. Particles that need more run slow, and the page stays alive.
constexpr double time_budget = 10;
/// This caps positions, speeds and masses. It is far past any real value, and far inside the engine's range.
constexpr double largest_value = 1e12;
/// The clock starts afresh after this long, before it has lost any digits that matter.
constexpr double longest_run = 1e6;
/// `advance_to` reports every few thousand events. A frame may take this many reports, and one more for so many discs.
constexpr std::size_t base_reports = 8;
constexpr std::size_t discs_per_report = 100;

/// Clamps a value. NaN becomes `least`.
double within(double value, double least, double most) { return std::max(least, std::min(value, most)); }

/// Gives the nearest disc that the engine accepts.
Disc admissible(const Disc& disc, const std::optional<Box>& box) {
  const double radius = within(disc.radius, 0, largest_value);
  const auto number = [](double value) { return value * 0 == 0 ? within(value, -largest_value, largest_value) : 0; };
  return {.x = box ? within(disc.x, radius, box->width - radius) : number(disc.x),
          .y = box ? within(disc.y, radius, box->height - radius) : number(disc.y),
          .vx = number(disc.vx),
          .vy = number(disc.vy),
          .radius = radius,
          .mass = within(disc.mass, 1 / largest_value, largest_value)};
}

}  // namespace

bool Collider::advance(std::vector<Disc>& discs, const std::optional<Box>& box, double duration) {
  const bool current = world_ && world_->box() == box && world_->time() < longest_run && edit_to_match(discs);
  if (!current) rebuild(discs, box);
  if (!world_) return false;

  const double end = world_->time() + duration;
  std::size_t reports_left = base_reports + discs.size() / discs_per_report;
  const double deadline = now() + time_budget;
  const auto keep_going = [&](double) { return --reports_left > 0 && now() < deadline; };
  if (!world_->advance_to(end, keep_going) || reports_left == 0) {
    world_.reset();
    return false;
  }
  world_->read(last_);
  std::ranges::copy(last_, discs.begin());
  return true;
}

/// A few changes, such as particles coming back in, cost less as edits. Returns false if a new world is needed.
bool Collider::edit_to_match(const std::vector<Disc>& discs) {
  if (!world_ || discs.size() != last_.size()) return false;
  const std::optional<Box> box = world_->box();
  std::size_t edits_left = discs.size() / 8;
  for (DiscId id = 0; id < discs.size(); ++id) {
    if (discs[id] == last_[id]) continue;
    if (edits_left-- == 0 || !world_->replace(id, admissible(discs[id], box))) return false;
  }
  return true;
}

void Collider::rebuild(std::vector<Disc>& discs, const std::optional<Box>& box) {
  world_.reset();
  for (Disc& disc : discs) disc = admissible(disc, box);
  static Scene scene{.allow_overlap = true};  // It is never destroyed, which spares the download that code.
  scene.box = box;
  Result<World> made = make_world(scene, discs);
  if (made) world_.emplace(std::move(*made));
}

}  // namespace carom::dropin
