#include "scene/fill/lattice_fill.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "scene/fill/lattice.hpp"

namespace carom {
namespace {

/// Discs that fit exactly must not be turned away by rounding.
constexpr double exact_fit = 1 - 1e-12;

/// Returns the most sites, up to `wanted`, of any lattice that holds discs of this radius.
std::size_t lattice_capacity(const FillRegion& region, double radius, std::size_t wanted) {
  const auto holds = [&](std::size_t sites) { return widest_lattice(region, sites).diameter >= 2 * radius; };
  if (holds(wanted)) return wanted;
  std::size_t enough = 0;
  std::size_t too_many = wanted;
  while (too_many - enough > 1) {
    const std::size_t middle = enough + ((too_many - enough) / 2);
    (holds(middle) ? enough : too_many) = middle;
  }
  return enough;
}

std::vector<Vec2> free_sites(const Lattice& lattice, const FillRegion& region, double radius, const TakenSpace& taken) {
  std::vector<Vec2> sites;
  for (std::size_t row = 0; row < lattice.rows; ++row) {
    for (std::size_t column = 0; column < lattice.sites_in_row(row); ++column) {
      const Vec2 site = lattice.site(row, column);
      if (region.holds(site, radius) && !taken.blocks(site, radius)) sites.push_back(site);
    }
  }
  return sites;
}

/// Tightens the lattice until enough of its sites are clear of obstacles, or else gives the most that were.
std::vector<Vec2> enough_sites(const FillRegion& region, double radius, std::size_t count, const TakenSpace& taken) {
  const std::size_t most = lattice_capacity(region, radius, std::min((64 * count) + 4096, 4 * max_discs));
  std::vector<Vec2> best;
  for (std::size_t total = std::min(count, most); total > 0;) {
    std::vector<Vec2> sites = free_sites(widest_lattice(region, total), region, radius, taken);
    const double shortfall = static_cast<double>(count) / static_cast<double>(sites.size() + 1);
    if (sites.size() > best.size()) best = std::move(sites);
    if (best.size() >= count || total == most) break;
    const double next = (static_cast<double>(total) * std::max(shortfall, 1.002)) + 1;
    total = static_cast<std::size_t>(std::min(next, static_cast<double>(most)));
  }
  return best;
}

/// Leaves the spare sites empty at random, since a missing row would be a crack through the crystal.
void deal_sites(const std::vector<Vec2>& sites, const Groups& groups) {
  const auto vacant = static_cast<std::uint32_t>(groups.size());
  std::vector<std::uint32_t> owners;
  for (std::uint32_t i = 0; i < vacant; ++i) owners.insert(owners.end(), groups[i]->discs.size(), i);
  owners.resize(sites.size(), vacant);
  Random random = groups.front()->random(Random::Use::position);
  std::vector<std::size_t> dealt(groups.size());
  for (std::size_t i = 0; i < sites.size(); ++i) {
    std::swap(owners[i], owners[i + random.below(sites.size() - i)]);
    if (owners[i] == vacant) continue;
    Disc& disc = groups[owners[i]]->discs[dealt[owners[i]]++];
    disc.x = sites[i].x;
    disc.y = sites[i].y;
  }
}

}  // namespace

std::size_t place_on_lattice(const Groups& groups, const TakenSpace& taken) {
  std::size_t count = 0;
  double radius = 0;
  for (const Group* group : groups) {
    count += group->discs.size();
    radius = std::max(radius, group->largest_radius * exact_fit);
  }
  const FillRegion& region = groups.front()->region;
  if (taken.empty() && !region.round) {
    if (const std::size_t room = lattice_capacity(region, radius, count); room < count) return room;
  }
  const std::vector<Vec2> sites = enough_sites(region, radius, count, taken);
  if (sites.size() >= count) deal_sites(sites, groups);
  return std::min(sites.size(), count);
}

}  // namespace carom
