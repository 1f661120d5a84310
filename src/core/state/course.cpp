#include "core/state/course.hpp"

#include <cmath>
#include <numbers>
#include <utility>

#include "core/base/assert.hpp"
#include "core/state/tuning.hpp"

namespace carom::core {

namespace {

/// One straight stretch of a path.
struct PathLeg {
  Waypoint from;
  Waypoint to;
  double lap_start = 0;  ///< From the path's start, T.
  bool is_end = false;   ///< The path is over, and `from` is its last point.
};

/// A path that starts later than time 0 is led in from the listed place.
std::size_t lead_in(const ObstacleTraits& traits) { return traits.path[0].time > 0 ? 1 : 0; }
std::size_t legs_per_lap(const ObstacleTraits& traits) { return traits.path.size() + lead_in(traits) - 1; }

/// A lap ends in the place where it began, but it may have turned.
double turn_per_lap(const ObstacleTraits& traits) {
  return traits.path.back().angle - (lead_in(traits) == 1 ? 0 : traits.path[0].angle);
}

PathLeg leg_of(const ObstacleTraits& traits, std::uint64_t number) {
  CAROM_ASSERT(!traits.path.empty(), "the obstacle has a path");
  const auto point = [&](std::uint64_t i) {
    return i < lead_in(traits) ? Waypoint{} : traits.path[i - lead_in(traits)];
  };
  const std::size_t legs = legs_per_lap(traits);
  const std::uint64_t laps = traits.repeat ? number / legs : 0;
  const std::uint64_t place = std::min<std::uint64_t>(number - laps * legs, legs);
  if (place == legs) return {.from = point(place), .is_end = true};
  PathLeg leg{point(place), point(place + 1), static_cast<double>(laps) * traits.path.back().time};
  for (Waypoint* end : {&leg.from, &leg.to}) end->angle += static_cast<double>(laps) * turn_per_lap(traits);
  return leg;
}

}  // namespace

double Course::end_of_turn() const {
  return final_angle == never ? never : time + greater((final_angle - angle) / angular_velocity, 0.0);
}

double Course::end_of_swing_lag() const { return swing_lag > 0 ? time + swing_lag / (tuning::hurry - 1) : never; }

double Course::next_change() const {
  return stalled ? never : lesser(until, lesser(end_of_turn(), end_of_swing_lag()));
}

double Course::swing_phase(const Oscillation& oscillation) const {
  const double cycles = oscillation.frequency * (time - clock - swing_lag);
  return 2 * std::numbers::pi * (cycles - std::floor(cycles)) + oscillation.phase;
}

Vec2 Course::swing_offset(const ObstacleTraits& traits) const {
  if (!swings || !traits.oscillation) return {};
  return traits.oscillation->amplitude * direction_of(swing_phase(*traits.oscillation)).y;
}

Vec2 Course::whole_offset(const ObstacleTraits& traits, const Freedom& freedom) const {
  return offset + swing_offset(traits) + freedom.axis * free.place;
}

Frame Course::frame(const ObstacleTraits& traits, const Freedom& freedom, Vec2 pivot) const {
  Frame frame{.time = time,
              .velocity = velocity,
              .pivot = pivot + whole_offset(traits, freedom),
              .angular_velocity = angular_velocity,
              .axis = freedom.axis,
              .inverse_mass = freedom.inverse_mass,
              .correction = free.correction};
  if (swings && traits.oscillation) {
    frame.amplitude = traits.oscillation->amplitude;
    frame.frequency = 2 * std::numbers::pi * traits.oscillation->frequency * (swing_lag > 0 ? tuning::hurry : 1);
    frame.phase = swing_phase(*traits.oscillation);
    frame.sine = direction_of(frame.phase).y;
  } else if (freedom && freedom.turns()) {
    frame.angular_velocity = free.flight_speed();
    frame.angular_acceleration = free.acceleration;
  } else if (freedom) {
    frame.velocity = freedom.axis * free.flight_speed();
    frame.acceleration = freedom.axis * free.acceleration;
  }
  frame.steady = !frame.swings() && !frame.turns() && !frame.is_free();
  return frame;
}

void Course::begin(const ObstacleTraits& traits, const Freedom& freedom, double now, double first_angle) {
  *this = {.time = now, .clock = now, .angle = first_angle};
  if (freedom) return free.launch(freedom, traits.angular_velocity + dot(traits.velocity, freedom.axis), now);
  velocity = traits.velocity;
  angular_velocity = traits.angular_velocity;
  if (traits.turn_by) final_angle = angle + std::copysign(*traits.turn_by, angular_velocity);
  swings = traits.oscillation && traits.oscillation->amplitude != Vec2{};
  turned_by_path = traits.path_turns();
  if (!traits.path.empty()) follow(traits, now);
}

void Course::follow(const ObstacleTraits& traits, double now) {
  const Waypoint from = leg_of(traits, leg).from;
  offset = {from.dx, from.dy};
  if (turned_by_path) angle = from.angle;
  time = now;
  pursue(traits);
}

bool Course::pursue(const ObstacleTraits& traits) {
  const auto [from, to, lap_start, is_end] = leg_of(traits, leg);
  if (is_end) {
    leave_path();
    return true;
  }
  const double pace = lag == 0 ? 1 : tuning::hurry;
  velocity = (Vec2{to.dx, to.dy} - Vec2{from.dx, from.dy}) / (to.time - from.time) * pace;
  if (turned_by_path) angular_velocity = (to.angle - from.angle) / (to.time - from.time) * pace;
  until = greater(clock + (lap_start + to.time) + lag, time);
  if (lag == 0) return true;
  const double arrival = time + (until - time) / tuning::hurry;
  until = lesser(arrival, time + lag / (tuning::hurry - 1));
  return until == arrival;
}

void Course::leave_path() {
  velocity = {};
  if (turned_by_path) angular_velocity = 0;
  turned_by_path = false;
  until = never;
  lag = 0;
}

void Course::bring_to(double now) {
  const double wait = now - time;
  const auto later = [&](double behind) {
    return stalled ? behind + wait : greater(behind - (tuning::hurry - 1) * wait, 0.0);
  };
  if (!stalled) {
    offset = offset + velocity * wait;
    angle += angular_velocity * wait;
    free.advance(wait);
  }
  waited = stalled_time(now);
  if (until != never) lag = later(lag);
  if (swings) swing_lag = later(swing_lag);
  time = now;
}

void Course::go_on(const ObstacleTraits& traits, double now) {
  CAROM_ASSERT(next_change() <= now, "a change of course is due");
  const bool ends_turn = end_of_turn() <= now;
  const bool ends_swing_lag = end_of_swing_lag() <= now;
  const bool changes_leg = until <= now;
  const bool arrives = changes_leg && pursue(traits);
  bring_to(now);
  if (ends_swing_lag) swing_lag = 0;
  if (ends_turn) {
    angle = std::exchange(final_angle, never);
    angular_velocity = 0;
  }
  if (arrives) {
    ++leg;
    follow(traits, now);
  } else if (changes_leg) {
    lag = 0;
    pursue(traits);
  }
}

std::vector<Waypoint> Course::path_ahead(const ObstacleTraits& traits) const {
  std::vector<Waypoint> rest{{}};
  const double period = traits.path.back().time;
  Course ahead = *this;
  ahead.clock += ahead.lag;
  ahead.lag = 0;
  ahead.pursue(traits);
  while (ahead.until != never && !(traits.repeat && ahead.until - time >= period)) {
    const double arrival = ahead.until;
    ++ahead.leg;
    ahead.follow(traits, arrival);
    if (arrival - time > rest.back().time)
      rest.push_back({arrival - time, ahead.offset.x - offset.x, ahead.offset.y - offset.y, ahead.angle - angle});
    if (ahead.leg - leg > traits.path.size()) break;
  }
  if (traits.repeat) rest.push_back({period, 0, 0, turn_per_lap(traits)});
  return rest;
}

ObstacleTraits Course::remaining(ObstacleTraits traits, const Freedom& freedom, double now) const {
  Course here = *this;
  here.bring_to(now);
  here.free.correction = 0;
  const Frame motion = here.frame(traits, freedom, {});
  const Vec2 swung = here.swing_offset(traits);
  traits.path = until == never ? std::vector<Waypoint>{} : here.path_ahead(traits);
  traits.repeat = traits.repeat && until != never;
  traits.velocity = until == never ? motion.velocity : Vec2{};
  traits.angular_velocity = turned_by_path ? 0 : motion.angular_velocity;
  if (traits.limits) {
    traits.limits = {lesser(traits.limits->low - here.free.place, 0.0),
                     greater(traits.limits->high - here.free.place, 0.0)};
  }
  const double turn_left = std::abs(final_angle - here.angle);
  if (turn_left == 0) traits.angular_velocity = 0;
  traits.turn_by = turn_left > 0 && turn_left < never ? std::optional(turn_left) : std::nullopt;
  if (!swings) traits.oscillation.reset();
  if (traits.oscillation) traits.oscillation->phase = motion.phase;
  // Its present place includes its swing, which the path takes away again.
  if (swung != Vec2{} && traits.path.empty()) traits.path = {{}};
  for (Waypoint& each : traits.path) each = {each.time, each.dx - swung.x, each.dy - swung.y, each.angle};
  return traits;
}

void Course::steer(const ObstacleTraits& traits, Vec2 wanted, double now) {
  bring_to(now);
  leave_path();
  offset = offset + swing_offset(traits);
  swings = false;
  swing_lag = 0;
  velocity = wanted;
}

void Course::turn(double wanted, double to, double now) {
  bring_to(now);
  if (turned_by_path) leave_path();
  angular_velocity = to == never ? wanted : to == angle ? 0 : std::copysign(wanted, to - angle);
  final_angle = angular_velocity == 0 ? never : to;
}

void Course::stall(double now) {
  bring_to(now);
  stalled = true;
  free = {free.place};
}

void Course::resume(const ObstacleTraits& traits, const Freedom& freedom, double now) {
  CAROM_ASSERT(waits(), "only an obstacle that waits resumes");
  bring_to(now);
  stalled = false;
  if (freedom) free.launch(freedom, 0, now);
  // Whole laps and cycles bring it back to where it is, so it leaves them out.
  if (swings && traits.oscillation) swing_lag = std::fmod(swing_lag, 1 / traits.oscillation->frequency);
  if (until == never) return;
  if (const double period = traits.path.back().time; traits.repeat && lag >= period && turn_per_lap(traits) == 0) {
    const double laps = lesser(std::floor(lag / period), 0x1p40);
    lag = greater(lag - laps * period, 0.0);
    leg += static_cast<std::uint64_t>(laps) * legs_per_lap(traits);
  }
  pursue(traits);
}

}  // namespace carom::core
