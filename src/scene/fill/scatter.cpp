#include "scene/fill/scatter.hpp"

#include <algorithm>
#include <optional>

#include "core/base/sort_by.hpp"
#include "scene/fill/occupancy_bitmap.hpp"

namespace carom {
namespace {

constexpr int patient_tries = 2000;
constexpr int hasty_tries = 10;
constexpr int most_blocked_tries = 200'000;

class Scatterer {
 public:
  Scatterer(const std::vector<GroupDisc>& discs, const TakenSpace& taken, bool crowded)
      : taken_(&taken),
        placed_(taken.periods(), taken.spacing()),
        occupied_(discs[discs.size() / 2].group->region, discs.size()),
        smallest_radius_(discs.back().disc->radius),
        tries_(crowded ? hasty_tries : patient_tries) {}

  [[nodiscard]] Scattered outcome() const { return outcome_; }

  void place(Disc& disc, const FillRegion& region, Random& random) {
    if (!find_gap(disc, region, random, 1)) squeeze_in(disc, region, random);
    placed_.insert({disc.x, disc.y}, disc.radius, 0);
    occupied_.mark({disc.x, disc.y}, disc.radius + smallest_radius_);
  }

 private:
  /// Looks for a gap among the scattered discs that would hold the disc at `share` of its size, and leaves it at the
  /// last place tried. It always clears what is fixed, or it could be left in a nook that it cannot grow in.
  bool find_gap(Disc& disc, const FillRegion& region, Random& random, double share) {
    const auto always = [](const CircleIndex::Circle& /*other*/, Vec2 /*offset*/) { return true; };
    const Range across = region.x.centres(disc.radius);
    const Range up = region.y.centres(disc.radius);
    int blocked = 0;
    for (int i = 0; i < tries_ + blocked && outcome_ != Scattered::blocked; ++i) {
      Vec2 centre{random.uniform(across), random.uniform(up)};
      // The centres of a round region fill π/4 of their square, unless the disc is as wide as the region.
      for (int draws = 0; draws < 64 && !region.holds(centre, disc.radius); ++draws)
        centre = {random.uniform(across), random.uniform(up)};
      centre = region.held(centre, disc.radius);
      disc.x = centre.x;
      disc.y = centre.y;
      if (share == 1 && occupied_.covers(centre)) continue;
      if (taken_->blocks(centre, disc.radius)) {
        if (++blocked == most_blocked_tries) outcome_ = Scattered::blocked;
      } else if (!placed_.any_overlapping(centre, share * disc.radius, always)) {
        return true;
      }
    }
    return false;
  }

  /// Taking the widest gaps that turn up keeps the density even, so that growing need not move discs far.
  void squeeze_in(Disc& disc, const FillRegion& region, Random& random) {
    if (outcome_ == Scattered::apart) outcome_ = Scattered::overlapping;
    tries_ = hasty_tries;
    for (const double share : {0.6, 0.3, 0.1, 0.0}) {
      if (find_gap(disc, region, random, share)) return;
    }
  }

  const TakenSpace* taken_;
  CircleIndex placed_;
  OccupancyBitmap occupied_;
  double smallest_radius_;
  int tries_;
  Scattered outcome_ = Scattered::apart;
};

}  // namespace

std::vector<GroupDisc> largest_first(const Groups& groups) {
  std::vector<GroupDisc> discs;
  for (const Group* group : groups) {
    for (Disc& disc : group->discs) discs.push_back({&disc, group});
  }
  const auto smallness = [](const GroupDisc& member) { return -member.disc->radius; };
  if (!std::ranges::is_sorted(discs, {}, smallness)) core::sort_by(discs, smallness);
  return discs;
}

Scattered scatter(const std::vector<GroupDisc>& discs, const TakenSpace& taken, bool crowded) {
  Scatterer scatterer(discs, taken, crowded);
  std::vector<std::optional<Random>> streams;  // Each fill has its own stream.
  for (const GroupDisc& member : discs) {
    if (member.group->index >= streams.size()) streams.resize(member.group->index + 1);
    std::optional<Random>& random = streams[member.group->index];
    if (!random) random = member.group->random(Random::Use::position);
    scatterer.place(*member.disc, member.group->region, *random);
    if (scatterer.outcome() == Scattered::blocked) break;
  }
  return scatterer.outcome();
}

}  // namespace carom
