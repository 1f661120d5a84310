#pragma once

#include <vector>

#include "render/pen.hpp"

namespace carom {

/// Draw every ball's shadow before any ball. The radius is in pixels.
void draw_ball_shadow(const Pen& pen, std::vector<DrawDisc>& layer, Vec2 centre, double radius);

/// Draws a ball lit from the upper left, with exactly `color` at its centre. The radius is in pixels.
void draw_ball(const Pen& pen, std::vector<DrawDisc>& layer, Vec2 centre, double radius, Color color, bool striped);

/// Draws two dots on a disc of the colour `color`, along the direction `angle`. The radius is in pixels.
void draw_spin_marks(const Pen& pen, std::vector<DrawDisc>& layer, Vec2 centre, double radius, Color color,
                     double angle);

}  // namespace carom
