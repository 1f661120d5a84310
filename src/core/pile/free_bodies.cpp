#include "core/pile/free_bodies.hpp"

#include <algorithm>

#include "core/base/assert.hpp"
#include "core/pile/room.hpp"
#include "core/pile/row_constraints.hpp"

namespace carom::core {

namespace {

/// Holds a body's obstacle on a straight flight. Its forces have then acted up to `kicked_until`.
void hold(Tick& tick, const FreeBody& body, double speed, double kicked_until) {
  Course course = body.arrival;
  course.free = {course.free.place, speed / body.scale, 0, true, kicked_until, body.correction / body.scale};
  tick.system->obstacles.set_course(body.id, course);
}

void set_flight(Tick& tick, FreeBody& body, double flight) {
  body.correction = (body.limit * flight > 0 ? 0 : flight) - body.final_speed();
  hold(tick, body, body.final_speed(), tick.system->now + tick.length / 2);
}

bool is_stalled(const Tick& tick, const FreeBody& body) { return tick.system->obstacles.all()[body.id].course.stalled; }

}  // namespace

void find_bodies(Tick& tick) {
  const Obstacles& obstacles = tick.system->obstacles;
  std::erase_if(tick.bodies, [&](const FreeBody& body) { return is_stalled(tick, body); });
  for (FreeBody& body : tick.bodies) body.member = absent;
  for (const Row& row : tick.seam.rows) {
    if (row.with_disc() || !obstacles.frame(tick.surface(row).partner).is_free()) continue;
    Surface& surface = tick.surfaces[row.b - Row::first_surface];
    const ObstacleId id = obstacles.part(surface.partner).obstacle;
    auto body = std::ranges::find(tick.bodies, id, &FreeBody::id);
    if (body == tick.bodies.end()) {
      const ObstacleState& obstacle = obstacles.all()[id];
      const double scale = obstacle.freedom.turns() ? greater(obstacle.radius, tick.mean_radius) : 1;
      const FreeCourse free = obstacle.free_at(tick.system->now);
      const double limit = free.place >= obstacle.freedom.limits.high  ? 1
                           : free.place <= obstacle.freedom.limits.low ? -1
                                                                       : 0;
      body = tick.bodies.insert(body, {.id = id,
                                       .scale = scale,
                                       .inverse_mass = obstacle.freedom.inverse_mass * scale * scale,
                                       .limit = limit,
                                       .blocked = limit != 0 && limit * free.speed >= 0});
    }
    body->member = row.a;
    surface.body = static_cast<Index>(body - tick.bodies.begin());
  }
}

void launch_bodies(Tick& tick) {
  if (tick.bodies.empty()) return;
  const System& system = *tick.system;
  for (FreeBody& body : tick.bodies) {
    const ObstacleState& obstacle = system.obstacles.all()[body.id];
    CAROM_ASSERT(!obstacle.course.waits(), "the tick has let go of the obstacle");
    body.arrival = obstacle.course;
    body.arrival.bring_to(system.now);
    // While it lies on a limit its own force is not reckoned, so it counts for the time that the discs' forces do.
    const bool lies = body.limit != 0 && body.arrival.free.speed == 0 && body.member != absent;
    const double interval = lies ? tick.members[body.member].interval : tick.length / 2;
    body.acceleration = obstacle.freedom.acceleration * body.scale;
    body.speed = body.arrival.free.speed * body.scale + body.acceleration * interval;
    body.kick = body.correction = 0;
    const double gain = body.member == absent ? 0 : body.acceleration * tick.members[body.member].interval;
    body.last_speed = body.blocked ? 0 : body.speed - gain;
    hold(tick, body, body.last_speed, never);
  }
  for (Row& row : tick.seam.rows) {
    if (row.with_disc() || tick.surface(row).body == absent) continue;
    Surface& surface = tick.surfaces[row.b - Row::first_surface];
    const FreeBody& body = tick.bodies[surface.body];
    const Yield yield = system.obstacles.frame(surface.partner).yield_at(surface.arm);
    surface.yield = {yield.lever / body.scale, yield.spin / body.scale, body.blocked ? 0 : body.inverse_mass};
    // The part is now stored as it is turned at this instant.
    surface.centre = turned(surface.centre, std::exchange(surface.turn, {1, 0}));
    follow_frame(tick, surface);
    aim_at_surface(tick, row, tick.members[row.a].forecast);
    // Its force and the impulses act along the same lever, so where they cancel, no chord of a turn is left over.
    const double gain = body.blocked ? 0 : body.speed - body.last_speed;
    surface.velocity = surface.velocity + surface.yield.lever * gain;
    surface.spin += surface.yield.spin * gain;
  }
}

void sum_kicks(Tick& tick) {
  if (tick.bodies.empty()) return;
  for (FreeBody& body : tick.bodies) body.kick = 0;
  for (const Row& row : tick.seam.rows) {
    if (row.with_disc() || tick.surface(row).body == absent) continue;
    FreeBody& body = tick.bodies[tick.surface(row).body];
    const auto [normal, tangent, rolling] = levers_of(tick, row);
    const Impulse<double>& impulse = row.impulse;
    body.kick += (normal * impulse.normal + tangent * impulse.tangent + rolling * impulse.rolling) * body.inverse_mass;
  }
}

void steer_bodies(Tick& tick) {
  for (FreeBody& body : tick.bodies) {
    body.wanted = {0, 0};
    set_flight(tick, body, body.final_speed());
  }
}

void ask_for_room(Tick& tick, const Conflict& conflict) {
  if (conflict.b != absent || conflict.surface == anchor || conflict.surface < first_part) return;
  const Obstacles& obstacles = tick.system->obstacles;
  const auto body = std::ranges::find(tick.bodies, obstacles.part(conflict.surface).obstacle, &FreeBody::id);
  if (body == tick.bodies.end() || body->blocked) return;
  const Frame& frame = obstacles.frame(conflict.surface);
  const Vec2 arm = obstacles.shortest(tick.members[conflict.a].position - frame.pivot);
  const double lack = greater(conflict.lack(tick), 0.0);
  const double change = dot(conflict.normal, frame.yield_at(arm).lever) / body->scale * lack / tick.length;
  body->wanted = {lesser(body->wanted.low, change), greater(body->wanted.high, change)};
}

bool give_room(Tick& tick) {
  bool any = false;
  for (FreeBody& body : tick.bodies) {
    const auto [low, high] = std::exchange(body.wanted, {0, 0});
    if (low + high == 0) continue;
    set_flight(tick, body, body.final_speed() + body.correction + (low + high));
    any = true;
  }
  return any;
}

bool revise_blocking(Tick& tick) {
  bool any = false;
  for (FreeBody& body : tick.bodies) {
    const double into_limit = body.limit * (body.speed + body.kick);
    if (body.revised || (body.blocked ? into_limit >= 0 : into_limit <= 0)) continue;
    body.blocked = !body.blocked;
    any = body.revised = true;
  }
  return any;
}

void recall_bodies(Tick& tick) {
  for (const FreeBody& body : tick.bodies) tick.system->obstacles.set_course(body.id, body.arrival);
}

void rest_bodies(Tick& tick) {
  for (FreeBody& body : tick.bodies) {
    const bool sleeps = body.member != absent && tick.island(body.member).sleeps;
    if (!sleeps && !body.blocked) continue;
    body.correction = 0;
    hold(tick, body, 0, never);
  }
}

}  // namespace carom::core
