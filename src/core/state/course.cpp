#include "core/state/course.hpp"

namespace carom::core {

void Course::begin(const ObstacleTraits& traits, double now) {
  *this = {.velocity = traits.velocity, .time = now, .clock = now};
  if (!traits.path.empty()) follow(traits, now);
}

void Course::follow(const ObstacleTraits& traits, double now) {
  // A path that starts later than time 0 is led in from the listed place.
  const std::size_t lead_in = traits.path[0].time > 0 ? 1 : 0;
  const auto point = [&](std::uint64_t i) { return i < lead_in ? Waypoint{} : traits.path[i - lead_in]; };
  const std::size_t legs = traits.path.size() + lead_in - 1;
  const std::uint64_t laps = traits.repeat ? leg / legs : 0;
  const std::uint64_t place = std::min<std::uint64_t>(leg - laps * legs, legs);
  const Waypoint from = point(place);
  offset = {from.dx, from.dy};
  velocity = {};
  time = now;
  until = never;
  if (place == legs) return;
  const Waypoint to = point(place + 1);
  velocity = (Vec2{to.dx, to.dy} - offset) / (to.time - from.time);
  until = greater(clock + (static_cast<double>(laps) * traits.path.back().time + to.time), now);
}

ObstacleTraits Course::remaining(const ObstacleTraits& traits, double now) const {
  if (until == never) return {traits.name, traits.kind, traits.color, velocity};
  ObstacleTraits rest{traits.name, traits.kind, traits.color, {}, {{}}, traits.repeat};
  const double present = stalled ? time : now;
  const double period = traits.path.back().time;
  const Vec2 here = offset_at(now);
  Course ahead = *this;
  while (ahead.until != never && !(traits.repeat && ahead.until - present >= period)) {
    const double arrival = ahead.until;
    ++ahead.leg;
    ahead.follow(traits, arrival);
    if (arrival - present > rest.path.back().time)
      rest.path.push_back({arrival - present, ahead.offset.x - here.x, ahead.offset.y - here.y});
    if (ahead.leg - leg > traits.path.size()) break;
  }
  if (traits.repeat) rest.path.push_back({period});
  return rest;
}

void Course::steer(Vec2 wanted, double now) {
  offset = offset_at(now);
  velocity = wanted;
  time = now;
  until = never;
}

void Course::stall(double now) {
  offset = offset_at(now);
  time = now;
  stalled = true;
}

void Course::resume(double now) {
  clock += now - time;
  until += now - time;
  time = now;
  stalled = false;
}

}  // namespace carom::core
