#include "scene/fill/taken_space.hpp"

#include "core/base/random.hpp"

namespace carom {

TakenSpace::TakenSpace(const Scene& scene, Periods periods, double spacing) : index_(periods, spacing) {
  for (const Disc& disc : scene.discs) add(disc);
  for (const Peg& peg : scene.pegs) index_.insert({peg.x, peg.y}, peg.radius, round);
  for (const Pocket& pocket : scene.pockets) index_.insert({pocket.x, pocket.y}, pocket.radius, round);
  for (const Segment& segment : scene.segments) {
    add(segment, std::clamp(1e6 / static_cast<double>(scene.segments.size()), 4.0, 1024.0));
  }
}

// A segment is indexed in pieces, because the circle round a whole segment would come up in nearly every search.
void TakenSpace::add(const Segment& segment, double most_pieces) {
  const Vec2 span = segment.to - segment.from;
  const double length = norm(span);
  const auto pieces = static_cast<int>(std::clamp(length / (2 * spacing()), 1.0, most_pieces));
  const Vec2 half = span / (2 * pieces);
  for (int odd = 1; odd < 2 * pieces; odd += 2) {
    index_.insert(segment.from + half * odd, length / (2 * pieces), static_cast<std::uint32_t>(piece_halves_.size()));
  }
  piece_halves_.push_back(half);
}

double TakenSpace::free_share(const FillRegion& region) const {
  if (empty()) return 1;
  constexpr int side = 64;
  Random random(0, 0, Random::Use::probe);
  double free = 0;
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const Vec2 probe{region.x.low + (region.x.length() * (column + random.uniform()) / side),
                       region.y.low + (region.y.length() * (row + random.uniform()) / side)};
      if (!blocks(probe, 0)) ++free;
    }
  }
  return free / (side * side);
}

}  // namespace carom
