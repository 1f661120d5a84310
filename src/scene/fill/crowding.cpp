#include "scene/fill/crowding.hpp"

#include <algorithm>
#include <cmath>

#include "text/text.hpp"

namespace carom {
namespace {

/// Discs within this factor in area, 4 in radius, get in each other's way.
constexpr double peer_area_ratio = 16;

double mean_area(const Group& group) { return group.area / static_cast<double>(group.discs.size()); }

Crowding crowding_of(const Group& group, std::span<const Group> groups, double free_share) {
  Crowding crowding{.group = &group, .obstructed = free_share < 1};
  const double own = mean_area(group);
  double all = 0;
  double larger = 0;
  double peers = 0;
  for (const Group& other : groups) {
    if (!group.region.contains(other.region)) continue;
    crowding.shared |= &other != &group;
    all += other.area;
    if (mean_area(other) > own * peer_area_ratio) {
      larger += other.area;
    } else if (mean_area(other) * peer_area_ratio >= own) {
      peers += other.area;
      crowding.peers_equal &= other.fill->radius == Range(group.largest_radius);
    }
  }
  // The probes can miss a small free part.
  const double free = group.region.area() * std::max(free_share, 1e-3);
  crowding.fraction = all / free;
  crowding.among_peers = larger < free ? peers / (free - larger) : crowding.fraction;
  return crowding;
}

}  // namespace

std::vector<Crowding> measure_crowding(std::span<const Group> groups, const TakenSpace& taken) {
  std::vector<Crowding> crowdings;
  const FillRegion* probed = nullptr;
  double free_share = 1;
  for (const Group& group : groups) {
    if (probed == nullptr || *probed != group.region) free_share = taken.free_share(group.region);
    probed = &group.region;
    crowdings.push_back(crowding_of(group, groups, free_share));
  }
  return crowdings;
}

Error does_not_fit(const Crowding& crowding, std::string_view possible) {
  const Group& group = *crowding.group;
  const bool one = group.discs.size() == 1;
  return invalid({indexed("fill", group.index), ": cannot fit ", std::to_string(group.discs.size()),
                  one ? " disc" : " discs", crowding.shared ? ", which with the other fills" : ", which",
                  one && !crowding.shared ? " needs" : " need", " an area fraction of ",
                  fraction_text(crowding.fraction), " in ", crowding.obstructed ? "the free part of " : "",
                  group.fill->region ? "the region" : "the box", "; ", possible});
}

std::string fraction_text(double fraction) {
  return brief(fraction < 0.01 ? fraction : std::floor((fraction * 1000) + 0.5) / 1000);
}

}  // namespace carom
