#include <algorithm>
#include <numbers>

#include "carom/world.hpp"
#include "core/base/keep_distinct.hpp"
#include "core/base/sort_by.hpp"
#include "core/drive/obstacle_changes.hpp"
#include "core/loop/arrivals.hpp"
#include "core/motion/members.hpp"
#include "core/state/obstacle_parts.hpp"
#include "core/state/overlap_tolerance.hpp"
#include "core/world/check_obstacle.hpp"
#include "core/world/world_state.hpp"

namespace carom {

using core::ObstacleId;
using core::ObstacleSource;
using core::ObstacleState;

namespace {

std::optional<ObstacleId> find_obstacle(const core::Obstacles& obstacles, std::string_view name) {
  const auto found = std::ranges::find_if(obstacles.all(), [&](const ObstacleState& obstacle) {
    return obstacle.source && !name.empty() && obstacle.source->traits.name == name;
  });
  if (found == obstacles.all().end()) return std::nullopt;
  return static_cast<ObstacleId>(found - obstacles.all().begin());
}

Error no_obstacle(std::string_view name) {
  return {ErrorKind::invalid_input, "there is no obstacle called \"" + std::string(name) + "\""};
}

Error only_moves(std::string_view name, const char* cause) {
  return {ErrorKind::invalid_input, "the obstacle \"" + std::string(name) + "\" has " + cause};
}

/// The obstacles that there are, by shape and then by index.
std::vector<const ObstacleState*> in_order(const core::Obstacles& obstacles) {
  std::vector<const ObstacleState*> all;
  for (const ObstacleState& obstacle : obstacles.all()) {
    if (obstacle.source && obstacle.party != Party::pocket) all.push_back(&obstacle);
  }
  core::sort_by(all, [](const ObstacleState* obstacle) {
    return std::pair<double, double>(static_cast<int>(obstacle->party), obstacle->index);
  });
  return all;
}

/// An obstacle as a scene would list it now. One that has gone round a periodic box is shown near its listed place.
ObstacleShape present_shape(const core::System& system, const ObstacleState& obstacle) {
  const ObstacleSource& source = *obstacle.source;
  return core::posed(with_traits(source.shape, obstacle.course.remaining(source.traits, obstacle.freedom, system.now)),
                     system.obstacles.shortest(obstacle.offset_at(system.now)), obstacle.angle_at(system.now));
}

template <class Shape>
std::span<const Shape> list_shapes(const core::System& system, ShapeList<Shape>& list) {
  const core::Obstacles& obstacles = system.obstacles;
  if (list.revision == obstacles.revision() && (list.time == system.now || !obstacles.has_movers())) return list.shapes;
  list = {.revision = obstacles.revision(), .time = system.now};
  for (const ObstacleState* obstacle : in_order(obstacles)) {
    if (!std::holds_alternative<Shape>(obstacle->source->shape)) continue;
    ObstacleShape shape = present_shape(system, *obstacle);
    list.shapes.push_back(std::move(*std::get_if<Shape>(&shape)));
  }
  return list.shapes;
}

/// Refuses a new obstacle, in its place at this moment, that would lie on a disc.
Result<void> check_room(World::State& state, const ObstacleShape& shape, core::Kind kind) {
  const core::System& system = state.engine.system;
  const Polygon* polygon = std::get_if<Polygon>(&shape);
  const std::vector<core::Piece> parts = core::pieces_of(shape);
  Region bounds = parts[0].bounds();
  for (const core::Piece& part : parts) {
    const auto [from, to] = part.bounds();
    bounds = {{std::min(bounds.from.x, from.x), std::min(bounds.from.y, from.y)},
              {std::max(bounds.to.x, to.x), std::max(bounds.to.y, to.y)}};
  }
  const Vec2 laps = bounds.to - bounds.from;
  if (std::max(laps.x * system.obstacles.inverse_period().x, laps.y * system.obstacles.inverse_period().y) > 16) {
    return Error{ErrorKind::invalid_input, "the new obstacle spans the periodic box more than 16 times"};
  }
  if (system.laws.allow_overlap || parts[0].is_one_way()) return {};
  std::vector<core::Slot> near;
  const core::Piece whole{(bounds.from + bounds.to) / 2, core::Circle{norm(laps) / 2}};
  core::collect_along(system, &state.engine.grid(),
                      std::holds_alternative<Segment>(shape) || std::holds_alternative<Arc>(shape) ? parts[0] : whole,
                      0, near);
  core::keep_distinct(near);
  for (const core::Slot slot : near) {
    const ContactRule* rule = system.kinds.rule(system.kind_of(slot), kind);
    if (rule != nullptr && (rule->action == ContactAction::pass || rule->action == ContactAction::sense)) continue;
    const Vec2 centre = system.position(slot);
    const double radius = system.radius(slot);
    bool overlaps = false;
    system.obstacles.for_each_shift(centre, bounds, radius, [&](Vec2 shift) {
      const auto reaches_into = [&](const core::Piece& part) {
        return norm(part.offset_to(centre - shift)) < (radius + part.thickness()) * (1 - overlap_tolerance);
      };
      overlaps = overlaps || std::ranges::any_of(parts, reaches_into) ||
                 (polygon != nullptr && core::encloses(*polygon, centre - shift));
    });
    if (overlaps)
      return Error{ErrorKind::overlap, "refused: the new obstacle overlaps disc " + std::to_string(state.ids()[slot])};
  }
  return {};
}

/// The greatest speed that a scene or an edit sets for any point of an obstacle, L/T.
double expected_speed(const ObstacleSource& source, Vec2 gravity) {
  const ObstacleTraits& traits = source.traits;
  double radius = 0;
  for (const core::Piece& piece : core::pieces_of(source.shape))
    radius = std::max(radius, piece.farthest_from(source.pivot) + piece.thickness());
  double speed = norm(traits.velocity);
  Waypoint last;
  for (const Waypoint& next : traits.path) {
    const double way = norm({next.dx - last.dx, next.dy - last.dy}) + std::abs(next.angle - last.angle) * radius;
    if (next.time > last.time) speed = std::max(speed, way / (next.time - last.time));
    last = next;
  }
  speed += std::abs(traits.angular_velocity) * radius;
  if (traits.oscillation)
    speed += norm(traits.oscillation->amplitude) * 2 * std::numbers::pi * traits.oscillation->frequency;
  // A force would bring it to this speed within its own size.
  const core::Freedom freedom(traits, gravity);
  return speed + std::sqrt(std::abs(freedom.acceleration) * radius * (freedom.turns() ? radius : 1));
}

/// Puts an obstacle on a course that an edit has given it.
void reroute(World::State& state, ObstacleId id, const core::Course& course) {
  core::System& system = state.engine.system;
  const ObstacleState& obstacle = system.obstacles.all()[id];
  const bool was_still = state.scales.speed == 0;
  const bool starts_or_stops = course.moves() != obstacle.course.moves() || obstacle.freedom;
  state.expect_speed(
      course.frame(obstacle.source->traits, obstacle.freedom, {}).top_speed(obstacle.radius, system.now));
  state.require(&core::Laws::driven);
  // The sums' units follow the speeds.
  if (was_still || starts_or_stops) state.restart_sums();
  state.energy_given -= obstacle.energy_at(system.now);
  core::change_course(system, &state.engine.grid(), id, course);
  state.energy_given += obstacle.energy_at(system.now);
  state.engine.replan();
}

/// The course of an obstacle that discs can move, once an edit has set its speed.
core::Course course_at_speed(const ObstacleState& obstacle, double speed, double now) {
  core::Course course = obstacle.course;
  course.bring_to(now);
  course.stalled = false;
  course.free = {course.free.place};
  course.free.launch(obstacle.freedom, speed, now);
  return course;
}

}  // namespace

void World::State::admit(const core::ObstacleSource& source) {
  const ObstacleTraits& traits = source.traits;
  if (std::holds_alternative<Arc>(source.shape)) require(&core::Laws::has_arcs);
  if (!traits.kind.empty()) {
    require(&core::Laws::has_kinds);
    core::Kinds& kinds = engine.system.kinds;
    const core::Kind kind = kinds.intern(traits.kind);
    kinds.accounts[kind].has_obstacles = true;
  }
  if (traits.moves()) expect_speed(expected_speed(source, engine.system.laws.gravity));
  // Only the general kernel knows of surfaces that are one-way.
  if (traits.moves() || traits.one_way) require(&core::Laws::driven);
}

std::span<const Segment> World::segments() const { return list_shapes(state_->engine.system, state_->segments); }
std::span<const Peg> World::pegs() const { return list_shapes(state_->engine.system, state_->pegs); }

std::vector<Obstacle> World::obstacles() const {
  const core::System& system = state_->engine.system;
  std::vector<Obstacle> all;
  for (const ObstacleState* obstacle : in_order(system.obstacles)) {
    const ObstacleTraits& traits = obstacle->source->traits;
    const core::SurfaceMotion motion = obstacle->frame.motion_at({}, system.now);
    all.push_back({present_shape(system, *obstacle), obstacle->index, traits.name, traits.kind, traits.color,
                   motion.velocity + Vec2{}, obstacle->course.stalled, obstacle->offset_at(system.now) + Vec2{},
                   obstacle->course.stalled_time(system.now), obstacle->angle_at(system.now) + 0.0, motion.spin + 0.0});
  }
  return all;
}

std::string_view World::obstacle_name(const Collision& record) const {
  if (record.b_is == Party::anchor) return {};
  return state_->engine.system.obstacles.name_of(record.b_is, record.b);
}

Result<void> World::add_obstacle(const ObstacleShape& obstacle) { return state_->add_obstacle(obstacle, 0); }

Result<void> World::State::add_obstacle(const ObstacleShape& obstacle, double angle) {
  core::System& system = engine.system;
  if (const Result<void> sound = check_obstacle(obstacle); !sound) {
    return Error{ErrorKind::invalid_input, "the new obstacle's " + sound.error().message};
  }
  const core::ObstacleSource source(obstacle);
  const ObstacleTraits& traits = source.traits;
  if (find_obstacle(system.obstacles, traits.name)) {
    return Error{ErrorKind::invalid_input, "another obstacle is called \"" + traits.name + "\""};
  }
  const Result<core::Kind> kind = place_of_kind(traits.kind);
  if (!kind) return kind.error();
  if (Result<void> room = check_room(*this, core::posed_at_start(obstacle, angle), *kind); !room) return room;

  admit(source);
  require(&core::Laws::driven);
  const std::vector<core::Arrival> sensors = core::sensors_around(engine);
  const ObstacleId id =
      system.obstacles.add(source, system.kinds.intern(traits.kind), system.laws.gravity, system.now, angle);
  energy_given += system.obstacles.all()[id].energy_at(system.now);
  if (system.pile.in_use) core::hasten_tick(system);  // The members' flights were proved without it.
  engine.replan();
  core::note_arrivals(system, sensors, core::sensors_around(engine));
  restart_sums();
  return {};
}

Result<void> World::remove_obstacle(std::string_view name) {
  core::Engine& engine = state_->engine;
  const std::optional<ObstacleId> id = find_obstacle(engine.system.obstacles, name);
  if (!id) return no_obstacle(name);
  state_->require(&core::Laws::driven);
  core::remove_obstacle(engine.system, &engine.grid(), *id);
  engine.replan();
  state_->restart_sums();
  return {};
}

Result<void> World::steer(std::string_view name, Vec2 velocity) {
  core::Engine& engine = state_->engine;
  const std::optional<ObstacleId> id = find_obstacle(engine.system.obstacles, name);
  if (!id) return no_obstacle(name);
  if (!(std::abs(velocity.x) <= max_magnitude && std::abs(velocity.y) <= max_magnitude)) {
    return Error{ErrorKind::invalid_input, "an obstacle needs a velocity between -1e50 and 1e50"};
  }
  const ObstacleState& obstacle = engine.system.obstacles.all()[*id];
  if (obstacle.source->traits.inertia) return only_moves(name, R"(an "inertia", so it can only turn)");
  core::Course course = obstacle.course;
  if (obstacle.freedom) {
    course = course_at_speed(obstacle, dot(velocity, obstacle.freedom.axis), time());
  } else {
    if (course.velocity == velocity && course.until == core::never && !course.swings) return {};
    course.steer(obstacle.source->traits, velocity, time());
  }
  reroute(*state_, *id, course);
  return {};
}

Result<void> World::turn(std::string_view name, double angular_velocity, std::optional<double> to) {
  const core::Obstacles& obstacles = state_->engine.system.obstacles;
  const std::optional<ObstacleId> id = find_obstacle(obstacles, name);
  if (!id) return no_obstacle(name);
  if (!(std::abs(angular_velocity) <= max_magnitude && std::abs(to.value_or(0)) <= max_magnitude)) {
    return Error{ErrorKind::invalid_input, "an obstacle needs an angular velocity and an angle between -1e50 and 1e50"};
  }
  const ObstacleState& obstacle = obstacles.all()[*id];
  if (obstacle.source->traits.mass) return only_moves(name, R"(a "mass", so it can only slide along its axis)");
  if (obstacle.freedom && to) return only_moves(name, R"(an "inertia", so only its "limits" can stop it at an angle)");
  core::Course course = obstacle.course;
  if (obstacle.freedom) {
    course = course_at_speed(obstacle, angular_velocity, time());
  } else {
    course.turn(angular_velocity, to.value_or(core::never), time());
    const core::Course& old = obstacle.course;
    if (course.angular_velocity == old.angular_velocity && course.final_angle == old.final_angle && !old.turned_by_path)
      return {};
  }
  reroute(*state_, *id, course);
  return {};
}

}  // namespace carom
