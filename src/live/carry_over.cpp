#include "live/carry_over.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>
#include <vector>

namespace carom::live {
namespace {

/// A disc of the next world. Its index in the plan is its id.
struct Planned {
  std::optional<Disc> disc;  ///< Absent if it was removed.
  bool is_new = false;       ///< It has no place yet that anyone has seen, so it gives way.
  Spin spin;
};

double middle(Range range) { return (range.low + range.high) / 2; }

double mean_square_speed(const Fill& group) {
  if (group.temperature) return 2 * *group.temperature / middle(group.mass);
  const auto [low, high] = group.speed;
  return (low * low + low * high + high * high) / 3;
}

/// Keeps a value's place in its range, so that small discs stay the small ones.
double follow_range(double value, Range from, Range to, double fresh) {
  if (from == to) return value;
  if (from.low == from.high) return fresh;
  return to.low + (to.high - to.low) * std::clamp((value - from.low) / (from.high - from.low), 0.0, 1.0);
}

Disc follow_group(Disc disc, const Fill& from, const Fill& to, const Disc& fresh, Vec2 stretch) {
  disc.radius = follow_range(disc.radius, from.radius, to.radius, fresh.radius);
  disc.mass = follow_range(disc.mass, from.mass, to.mass, fresh.mass);
  const double before = mean_square_speed(from);
  const double after = mean_square_speed(to);
  if (before != after) {
    disc.vx = before > 0 ? disc.vx * std::sqrt(after / before) : fresh.vx;
    disc.vy = before > 0 ? disc.vy * std::sqrt(after / before) : fresh.vy;
  }
  if (!to.region) {
    disc.x *= stretch.x;
    disc.y *= stretch.y;
  }
  return disc;
}

/// The one factor by which every listed velocity has been multiplied, if there is one.
std::optional<double> common_speed_factor(const std::vector<Disc>& from, const std::vector<Disc>& to) {
  if (from.size() != to.size()) return std::nullopt;
  double product = 0;
  double before = 0;
  double after = 0;
  for (std::size_t i = 0; i < from.size(); ++i) {
    product += from[i].vx * to[i].vx + from[i].vy * to[i].vy;
    before += from[i].vx * from[i].vx + from[i].vy * from[i].vy;
    after += to[i].vx * to[i].vx + to[i].vy * to[i].vy;
  }
  // The two lists are parallel, to within the rounding of typed numbers.
  if (product <= (1 - 1e-6) * std::sqrt(before * after)) return std::nullopt;
  return product / before;
}

Disc follow_listing(Disc disc, const Disc& from, const Disc& to, std::optional<double> speed_factor) {
  if (speed_factor) {
    disc.vx *= *speed_factor;
    disc.vy *= *speed_factor;
  } else if (from.vx != to.vx || from.vy != to.vy) {
    disc.vx = to.vx;
    disc.vy = to.vy;
  }
  if (from.radius != to.radius) disc.radius = to.radius;
  if (from.mass != to.mass) disc.mass = to.mass;
  return disc;
}

/// What each disc would be if nothing were in its way. `fresh` is how `next` starts.
std::vector<Planned> plan_discs(const World& world, const Scene& previous, const Scene& next,
                                const std::vector<Disc>& fresh) {
  const std::vector<DiscId> ids = world.ids();
  const std::vector<Spin> spins = world.spins();
  const auto carried = [&](const Disc& disc, DiscId id) {
    return Planned{.disc = disc, .spin = spins[std::ranges::lower_bound(ids, id) - ids.begin()]};
  };
  std::vector<Planned> plan;
  const auto speed_factor = common_speed_factor(previous.discs, next.discs);
  for (DiscId id = 0; id < next.discs.size(); ++id) {
    const Disc& to = next.discs[id];
    if (id >= previous.discs.size()) {
      plan.push_back({fresh[id], true});
    } else if (const Disc& from = previous.discs[id]; from.x != to.x || from.y != to.y) {
      plan.push_back({fresh[id]});
    } else if (const auto disc = world.disc(id)) {
      plan.push_back(carried(follow_listing(*disc, from, to, speed_factor), id));
    } else {
      plan.emplace_back();
    }
  }

  const auto box = world.box();
  const Vec2 stretch =
      box && next.box ? Vec2{next.box->width / box->width, next.box->height / box->height} : Vec2{1, 1};
  DiscId first = previous.discs.size();
  for (std::size_t group = 0; group < std::max(previous.fill.size(), next.fill.size()); ++group) {
    const Fill from = group < previous.fill.size() ? previous.fill[group] : Fill{};
    const Fill to = group < next.fill.size() ? next.fill[group] : Fill{};
    const bool same_start = from.seed == to.seed && from.region == to.region && from.arrange == to.arrange;
    for (DiscId member = 0; member < to.count; ++member) {
      const Disc& start = fresh[plan.size()];
      const auto disc = same_start && member < from.count ? world.disc(first + member) : std::nullopt;
      if (disc) {
        plan.push_back(carried(follow_group(*disc, from, to, start, stretch), first + member));
      } else {
        plan.push_back(same_start && from.count == to.count ? Planned{} : Planned{start, true});
      }
    }
    first += from.count;
  }

  for (const DiscId id : ids) {
    if (id < first) continue;
    plan.resize(fresh.size() + (id - first));
    plan.push_back(carried(*world.disc(id), id));
  }
  return plan;
}

void keep_inside(Disc& disc, const Box& box) {
  const auto inside = [&](double at, double side) { return std::max(disc.radius, std::min(at, side - disc.radius)); };
  if (box.x_boundary == Boundary::wall) disc.x = inside(disc.x, box.width);
  if (box.y_boundary == Boundary::wall) disc.y = inside(disc.y, box.height);
}

/// Adds the disc at the first free place on a sunflower spiral, which tries the plane evenly from near to far.
bool add_nearby(World& world, Disc& disc, double spacing) {
  constexpr int tries = 2000;
  constexpr Vec2 golden_turn{-0.7373688780783197, 0.6754902942615238};
  const Vec2 centre{disc.x, disc.y};
  Vec2 heading{1, 0};
  for (int step = 1; step <= tries; ++step) {
    disc.x = centre.x + heading.x * spacing * std::sqrt(step);
    disc.y = centre.y + heading.y * spacing * std::sqrt(step);
    if (world.add(disc)) return true;
    heading = {heading.x * golden_turn.x - heading.y * golden_turn.y,
               heading.x * golden_turn.y + heading.y * golden_turn.x};
  }
  return false;
}

/// Moves the discs that do not fit, after all that do have their places. False if one finds no room.
bool make_room(std::vector<Planned>& plan, World trial) {
  double largest = 0;
  for (const Planned& planned : plan) largest = std::max(largest, planned.disc ? planned.disc->radius : 0);
  for (const Peg& peg : trial.pegs()) largest = std::max(largest, peg.radius);

  for (const bool is_new : {false, true}) {
    std::vector<Disc*> crowded;
    for (Planned& planned : plan) {
      if (!planned.disc || planned.is_new != is_new) continue;
      if (const auto box = trial.box()) keep_inside(*planned.disc, *box);
      if (!trial.add(*planned.disc)) crowded.push_back(&*planned.disc);
    }
    for (Disc* disc : crowded) {
      if (!add_nearby(trial, *disc, std::max(disc->radius / 3, largest / 20))) return false;
    }
  }
  return true;
}

/// Adds the discs under their planned ids. The id of a removed one is spent by adding and removing a stand-in.
Result<World> populate(World world, const std::vector<Planned>& plan) {
  for (DiscId id = 0; id < plan.size(); ++id) {
    while (plan[id].disc) {
      const auto added = world.add(*plan[id].disc);
      if (!added) return added.error();
      if (*added == id) break;
      world.remove(*added);
    }
    // Refused, and so dropped, if the cloth has gone.
    if (plan[id].disc && plan[id].spin != Spin{}) std::ignore = world.set_spin(id, plan[id].spin);
  }
  return world;
}

}  // namespace

bool same_motion(Scene a, Scene b) {
  for (Scene* scene : {&a, &b}) {
    scene->description.clear();
    scene->style = {};
    for (Fill& group : scene->fill) group.color = {};
  }
  return a == b;
}

Result<World> carry_over(const World& world, const Scene& previous, const Scene& next) {
  auto start = World::create(next);
  if (!start) return start;
  const std::vector<Disc> fresh = start->discs();

  Scene stage = next;
  stage.discs.clear();
  stage.fill.clear();
  stage.spins.clear();
  stage.strike.reset();
  stage.style = {};
  auto empty = World::create(stage);
  if (!empty) return empty;
  if (const auto waited = empty->advance_to(world.time()); !waited) return waited.error();

  std::vector<Planned> plan = plan_discs(world, previous, next, fresh);
  const std::vector<Spin> fresh_spins = start->spins();
  for (std::size_t id = 0; id < fresh.size(); ++id) {
    if (plan[id].disc == fresh[id]) plan[id].spin = fresh_spins[id];
  }
  if (!make_room(plan, *empty)) {
    for (std::size_t id = 0; id < fresh.size(); ++id) {
      if (auto& disc = plan[id].disc)
        *disc = {fresh[id].x, fresh[id].y, disc->vx, disc->vy, fresh[id].radius, disc->mass};
    }
    if (!make_room(plan, *empty)) return Error{ErrorKind::overlap, "the discs do not fit into the changed scene"};
  }
  return populate(std::move(*empty), plan);
}

}  // namespace carom::live
