#pragma once

#include "core/motion/curved_paths.hpp"

namespace carom::core {

/// Sets a disc's deceleration, and the time at which it stops, from its stored velocity.
void begin_dragging(System& system, Slot slot);

/// The `Path` of pucks, which slow at a constant rate. A puck's timer stops it, and its spin too.
class Dragged : public CurvedPaths {
 public:
  explicit Dragged(System& system) : CurvedPaths(system) {}

  bool end_flights(const Contact& contact);
  Response respond(const Contact& contact);
  void on_timer(Slot slot);
};

}  // namespace carom::core
