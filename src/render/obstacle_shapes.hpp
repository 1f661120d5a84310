#pragma once

#include "carom/obstacles.hpp"
#include "render/pen.hpp"

// Arcs and polygons are made of strokes and discs, which every back end can draw. The pieces overlap, so the colour
// must be opaque.
namespace carom {

/// Draws the arc, moved by `shift`, as a thin line with round ends.
void draw_arc(const Pen& pen, DrawList& list, const Arc& arc, Vec2 shift, Color color);

/// Fills the polygon, moved by `shift`. It lies under whatever is added to the list afterwards.
void draw_polygon(const Pen& pen, DrawList& list, const Polygon& polygon, Vec2 shift, Color color);

}  // namespace carom
