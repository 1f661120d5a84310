#include "scene/fill/grow.hpp"

#include <limits>

#include "scene/fill/packing.hpp"

namespace carom {
namespace {

constexpr int steps_per_review = 200;
constexpr int most_steps = 20'000;
constexpr int least_steps_per_search = 10;

/// Springs only ever approach zero overlap, so they act on discs padded by a share of their radius, and have done
/// when no overlap takes up more than half of that. Fails once the energy has all but stopped falling.
bool relax(Packing& packing, double share, double padding) {
  packing.resize(share * (1 + padding), share);
  double reviewed_energy = std::numeric_limits<double>::infinity();
  int steps_since_search = 0;
  for (int step = 1; step <= most_steps; ++step) {
    const Packing::Overlaps overlaps = packing.push();
    const bool apart = overlaps.deepest < padding / 2;
    if (apart && steps_since_search == 0) return true;
    if (step % steps_per_review == 0) {
      if (overlaps.energy > 0.9 * reviewed_energy) return false;
      reviewed_energy = overlaps.energy;
    }
    ++steps_since_search;
    if (apart || (packing.move() && steps_since_search >= least_steps_per_search)) {
      packing.find_neighbours();
      steps_since_search = 0;
    }
  }
  return false;
}

}  // namespace

double grow(const std::vector<GroupDisc>& discs, const TakenSpace& taken, double first_share) {
  Packing packing(discs, taken);
  if (first_share == 1 && (relax(packing, 1, 0.004) || relax(packing, 1, 0.0005))) return packing.store() ? 1 : 0;
  double share = first_share;
  for (double retreat = 0.005; retreat < 0.5; retreat *= 1.5) {
    share *= 1 - retreat;
    if (relax(packing, share, 0.001)) return share;
  }
  return 0;
}

}  // namespace carom
