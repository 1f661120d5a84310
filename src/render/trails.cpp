#include "render/trails.hpp"

#include <algorithm>
#include <cmath>

#include "render/disc_colors.hpp"
#include "render/periodic_images.hpp"

namespace carom {
namespace {

constexpr std::size_t most_snapshots = 64;
constexpr std::size_t most_remembered_discs = 1'000'000;

/// Finds where a disc turned between two snapshots `elapsed` apart, if a single collision explains them.
std::optional<Vec2> corner(const Disc& before, const Disc& after, double elapsed) {
  const Vec2 kick{before.vx - after.vx, before.vy - after.vy};
  const Vec2 gap{after.x - after.vx * elapsed - before.x, after.y - after.vy * elapsed - before.y};
  const double kick_squared = kick.x * kick.x + kick.y * kick.y;
  if (kick_squared == 0) return std::nullopt;
  const double wait = (gap.x * kick.x + gap.y * kick.y) / kick_squared;
  if (wait <= 0 || wait >= elapsed) return std::nullopt;
  return Vec2{before.x + before.vx * wait, before.y + before.vy * wait};
}

/// Returns the periodic image of `at` that lies nearest to `expected`.
double unwrap(double at, double expected, double period) {
  return period > 0 ? at - period * std::floor((at - expected) / period + 0.5) : at;
}

/// Draws each disc's way from one snapshot to the next. `freshness` runs from 0 at a trail's tip to 1 at its disc.
void draw_stretch(const Snapshot& from, const Snapshot& to, double freshness, Vec2 period, const Pen& pen,
                  std::vector<DrawLine>& layer) {
  const double elapsed = to.time - from.time;
  std::size_t old = 0;
  for (std::size_t i = 0; i < to.ids.size(); ++i) {
    while (old < from.ids.size() && from.ids[old] < to.ids[i]) ++old;
    if (old == from.ids.size() || from.ids[old] != to.ids[i]) continue;

    const Disc& after = to.discs[i];
    Disc before = from.discs[old];
    before.x = unwrap(before.x, after.x - 0.5 * (before.vx + after.vx) * elapsed, period.x);
    before.y = unwrap(before.y, after.y - 0.5 * (before.vy + after.vy) * elapsed, period.y);

    const double full_width = std::clamp(after.radius * pen.camera().scale, pen.fine_width(), 4 * pen.fine_width());
    const Color color = faded(to.colors[i], 0.75 * freshness);
    const auto stroke = [&](Vec2 a, Vec2 b) {
      for_each_image(period, a, std::abs(b.x - a.x) + std::abs(b.y - a.y), [&](Vec2 shift) {
        pen.line(layer, {a.x + shift.x, a.y + shift.y}, {b.x + shift.x, b.y + shift.y},
                 full_width * (0.35 + 0.65 * freshness), color);
      });
    };
    const Vec2 start{before.x, before.y};
    const Vec2 turn = corner(before, after, elapsed).value_or(start);
    if (turn != start) stroke(start, turn);
    stroke(turn, {after.x, after.y});
  }
}

}  // namespace

double Trails::spacing(double duration, std::size_t discs) {
  const std::size_t count = std::clamp<std::size_t>(most_remembered_discs / (discs + 1), 2, most_snapshots);
  return duration / static_cast<double>(count);
}

bool Trails::advance_by_stops(double now, double time, double duration, std::size_t discs,
                              const std::function<bool(double)>& advance, const std::function<void()>& remember) {
  const double from = std::max(now, time - duration);
  if (const double gap = spacing(duration, discs); gap > 0 && time > from) {
    const int stops = std::max(1, static_cast<int>((time - from) / gap));
    for (int stop = 0; stop < stops; ++stop) {
      if (!advance(from + (time - from) * stop / stops)) return false;
      remember();
    }
  }
  return advance(time);
}

bool Trails::is_due(double time, double duration, std::size_t discs) const {
  // The slack lets a caller who steps by exactly `spacing` have every step kept, whatever the rounding.
  return duration > 0 && (count_ == 0 || time - snapshots_[count_ - 1].time > 0.75 * spacing(duration, discs));
}

void Trails::remember(const Snapshot& now, double duration) {
  if (duration <= 0 || (count_ > 0 && now.time < snapshots_[count_ - 1].time)) clear();
  if (duration <= 0) return;

  while (count_ > 0 && snapshots_[count_ > 1 ? 1 : 0].time < now.time - duration) {
    for (std::size_t i = 1; i < count_; ++i) std::swap(snapshots_[i - 1], snapshots_[i]);
    --count_;
  }
  if (!is_due(now.time, duration, now.ids.size())) return;
  if (count_ == snapshots_.size()) snapshots_.emplace_back();
  snapshots_[count_++] = now;
}

void Trails::draw(const Snapshot& now, double duration, const std::optional<Box>& box, const Pen& pen,
                  std::vector<DrawLine>& layer) const {
  for (std::size_t i = 0; i < count_; ++i) {
    const Snapshot& from = snapshots_[i];
    const Snapshot& to = i + 1 < count_ ? snapshots_[i + 1] : now;
    const double freshness = 1 - (now.time - 0.5 * (from.time + to.time)) / duration;
    if (to.time > from.time && freshness > 0) draw_stretch(from, to, freshness, periods(box), pen, layer);
  }
}

}  // namespace carom
