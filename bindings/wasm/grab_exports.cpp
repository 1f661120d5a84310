// These exports let web/src/view/drag.ts drag and throw a disc, or drag an obstacle.
#include "host.hpp"
#include "live/obstacle_grab.hpp"
#include "session.hpp"

namespace carom::wasm {

CAROM_EXPORT("canGrab") bool can_grab(const Session& s, double x, double y, double reach) {
  return live::take_hold(s.world, s.scene, {x, y}, reach, 0) != nullptr;
}

/// Returns whether anything was within reach.
CAROM_EXPORT("grab") bool grab_disc(Session& s, double x, double y, double reach, double seconds) {
  s.grab = live::take_hold(s.world, s.scene, {x, y}, reach, seconds);
  return s.grab != nullptr;
}

CAROM_EXPORT("moveGrab") void move_grab(Session& s, double x, double y, double seconds) {
  if (s.grab) s.grab->move_to({x, y}, seconds);
}

CAROM_EXPORT("steerGrab") double steer_grab(Session& s, double rate, double scale, bool paused, double frame_seconds) {
  return s.grab ? s.grab->steer(s.world, {rate, scale, paused}, frame_seconds) : 0;
}

CAROM_EXPORT("dropGrab") void drop_grab(Session& s) {
  if (s.grab) s.grab->drop(s.world);
}

CAROM_EXPORT("letGo") double let_go(Session& s, double rate, double scale, bool paused, double seconds) {
  return s.grab ? s.grab->let_go(s.world, {rate, scale, paused}, seconds) : 0;
}

}  // namespace carom::wasm
