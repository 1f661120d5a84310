// These exports let web/src/view/drag.ts drag and throw a disc.
#include "host.hpp"
#include "session.hpp"

namespace carom::wasm {

CAROM_EXPORT("hasDiscAt") bool has_disc_at(const Session& s, double x, double y, double reach) {
  return live::disc_at(s.world, {x, y}, reach).has_value();
}

/// Returns whether a disc was within reach.
CAROM_EXPORT("grab") bool grab_disc(Session& s, double x, double y, double reach, double seconds) {
  s.grab.reset();
  if (const auto id = live::disc_at(s.world, {x, y}, reach)) s.grab.emplace(s.world, s.scene, *id, Vec2{x, y}, seconds);
  return s.grab.has_value();
}

CAROM_EXPORT("moveGrab") void move_grab(Session& s, double x, double y, double seconds) {
  if (s.grab) s.grab->move_to({x, y}, seconds);
}

CAROM_EXPORT("steerGrab") double steer_grab(Session& s, double rate, double scale, bool paused, double frame_seconds) {
  return s.grab ? s.grab->steer(s.world, {rate, scale, paused}, frame_seconds) : 0;
}

CAROM_EXPORT("letGo") double let_go(Session& s, double rate, double scale, bool paused, double seconds) {
  return s.grab ? s.grab->let_go(s.world, {rate, scale, paused}, seconds) : 0;
}

}  // namespace carom::wasm
