#include "scene/scatter.hpp"

#include <algorithm>
#include <functional>
#include <optional>

namespace carom {
namespace {

constexpr int patient_tries = 2000;
constexpr int hasty_tries = 10;

class Scatterer {
 public:
  Scatterer(const TakenSpace& taken, bool crowded)
      : taken_(&taken), placed_(taken.periods(), taken.spacing()), tries_(crowded ? hasty_tries : patient_tries) {}

  [[nodiscard]] Scattered outcome() const { return outcome_; }

  void place(Disc& disc, const Plot& plot, Random& random) {
    if (!find_gap(disc, plot, random, 1, tries_)) {
      outcome_ = Scattered::overlapping;
      tries_ = hasty_tries;
      squeeze_in(disc, plot, random);
    }
    placed_.insert({disc.x, disc.y}, disc.radius, 0);
  }

 private:
  /// Looks for a gap that would hold the disc at `share` of its size. It leaves the disc at the last place tried.
  bool find_gap(Disc& disc, const Plot& plot, Random& random, double share, int tries) const {
    const auto always = [](const CircleIndex::Circle& /*other*/, Vec2 /*offset*/) { return true; };
    const Range across = plot.x.centres(disc.radius);
    const Range up = plot.y.centres(disc.radius);
    for (int i = 0; i < tries; ++i) {
      disc.x = random.uniform(across);
      disc.y = random.uniform(up);
      // Never squeezed against what is fixed, or it could be left in a nook that it cannot grow in.
      if (!placed_.any_overlapping({disc.x, disc.y}, share * disc.radius, always) &&
          !taken_->blocks({disc.x, disc.y}, share > 0 ? disc.radius : 0)) {
        return true;
      }
    }
    return false;
  }

  /// Taking the widest gaps that turn up keeps the density even, so that growing need not move discs far.
  void squeeze_in(Disc& disc, const Plot& plot, Random& random) const {
    for (const double share : {0.6, 0.3, 0.1, 0.01, 0.0}) {
      if (find_gap(disc, plot, random, share, hasty_tries)) return;
    }
  }

  const TakenSpace* taken_;
  CircleIndex placed_;
  int tries_;
  Scattered outcome_ = Scattered::apart;
};

}  // namespace

std::vector<Loose> largest_first(const Groups& groups) {
  std::vector<Loose> discs;
  for (const Group* group : groups) {
    for (Disc& disc : group->discs) discs.push_back({&disc, group});
  }
  const auto radius = [](const Loose& loose) { return loose.disc->radius; };
  if (!std::ranges::is_sorted(discs, std::greater{}, radius)) std::ranges::stable_sort(discs, std::greater{}, radius);
  return discs;
}

Scattered scatter(const std::vector<Loose>& discs, const TakenSpace& taken, bool crowded) {
  Scatterer scatterer(taken, crowded);
  std::vector<std::optional<Random>> streams;  // By fill.
  for (const Loose& loose : discs) {
    if (loose.group->index >= streams.size()) streams.resize(loose.group->index + 1);
    std::optional<Random>& random = streams[loose.group->index];
    if (!random) random = loose.group->random(Random::Use::position);
    scatterer.place(*loose.disc, loose.group->plot, *random);
  }
  return scatterer.outcome();
}

}  // namespace carom
