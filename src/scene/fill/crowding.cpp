#include "scene/fill/crowding.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/sort_by.hpp"
#include "scene/fill/shared_regions.hpp"
#include "text/text.hpp"

namespace carom {
namespace {

/// Discs within this factor in area, 4 in radius, get in each other's way.
constexpr double peer_area_ratio = 16;

double mean_area(const Group& group) { return group.area / static_cast<double>(group.discs.size()); }

/// Sums up a run of groups, so that it can be counted in one step when all of them compare alike with another group.
struct GroupRun {
  std::span<const Group* const> groups;
  double area = 0;
  Range mean_areas{HUGE_VAL, 0};
  Range radii{HUGE_VAL, 0};  ///< The least and the greatest radius that the fills allow.

  explicit GroupRun(std::span<const Group* const> members) : groups(members) {
    for (const Group* group : groups) {
      area += group->area;
      mean_areas = {std::min(mean_areas.low, mean_area(*group)), std::max(mean_areas.high, mean_area(*group))};
      radii = {std::min(radii.low, group->fill->radius.low), std::max(radii.high, group->fill->radius.high)};
    }
  }
};

Crowding crowding_of(const Group& group, std::span<const GroupRun> runs, double free_share) {
  Crowding crowding{.group = &group, .shared = runs.front().groups.size() > 1, .obstructed = free_share < 1};
  const double own = mean_area(group);
  const auto compared = [own](double area) {
    return area > own * peer_area_ratio ? 1 : area * peer_area_ratio >= own ? 0 : -1;
  };
  double all = 0;
  double larger = 0;
  double peers = 0;
  const auto count = [&](double mean, double area, Range radii) {
    all += area;
    if (compared(mean) > 0) larger += area;
    if (compared(mean) != 0) return;
    peers += area;
    crowding.peers_equal &= radii == Range(group.largest_radius);
  };
  for (const GroupRun& run : runs) {
    if (compared(run.mean_areas.low) == compared(run.mean_areas.high)) {
      count(run.mean_areas.low, run.area, run.radii);
    } else {
      for (const Group* other : run.groups) count(mean_area(*other), other->area, other->fill->radius);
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
  constexpr std::size_t usual_run = 128;
  std::vector<Crowding> crowdings(groups.size());
  for_each_region(groups, [&](const Groups& owners, Groups within) {
    // Sorting by size makes most runs compare alike. It pays only if many groups will look through them.
    const bool many = owners.size() > usual_run;
    if (many) core::sort_by(within, [](const Group* group) { return mean_area(*group); });
    const std::size_t length = many ? usual_run : within.size();
    std::vector<GroupRun> runs;
    for (std::size_t first = 0; first < within.size(); first += length) {
      runs.emplace_back(std::span(within).subspan(first, std::min(length, within.size() - first)));
    }
    const double free_share = taken.free_share(owners.front()->region);
    for (const Group* group : owners) crowdings[group - groups.data()] = crowding_of(*group, runs, free_share);
  });
  return crowdings;
}

Error does_not_fit(const Crowding& crowding, std::string_view possible) {
  const Group& group = *crowding.group;
  const bool one = group.discs.size() == 1;
  return invalid({indexed("fill", group.index), ": cannot fit ", std::to_string(group.discs.size()),
                  one ? " disc" : " discs", crowding.shared ? ", which with the other fills" : ", which",
                  one && !crowding.shared ? " needs" : " need", " an area fraction of ",
                  fraction_text(crowding.fraction), " in ", crowding.obstructed ? "the free part of " : "",
                  group.fill->region || group.region.round ? "the region" : "the box", "; ", possible});
}

std::string fraction_text(double fraction) {
  return brief(fraction < 0.01 ? fraction : std::floor((fraction * 1000) + 0.5) / 1000);
}

}  // namespace carom
