#pragma once

#include <algorithm>
#include <vector>

#include "render/camera.hpp"
#include "render/draw_list.hpp"

namespace carom {

/// Adds shapes to a draw list. It takes places in the world and sizes in pixels, drops what is out of sight, and cuts
/// down what is too large for a float to place exactly.
class Pen {
 public:
  explicit Pen(const Camera& camera) : camera_(camera) {}

  [[nodiscard]] const Camera& camera() const { return camera_; }
  /// Returns the pixels in one unit of stroke width. Strokes scale with the picture, not with the zoom.
  [[nodiscard]] double stroke_unit() const { return camera_.height / 500.0; }
  /// Returns the width of trails, arrows and obstacles, which stay visible in a low picture.
  [[nodiscard]] double fine_width() const { return std::max(1.0, (camera_.width + camera_.height) / 1300.0); }

  /// Tells whether a point lies within about `reach` pixels of the picture.
  [[nodiscard]] bool sees(Vec2 point, double reach) const;

  void disc(std::vector<DrawDisc>& layer, Vec2 centre, double radius, Color color) const;
  void line(std::vector<DrawLine>& layer, Vec2 from, Vec2 to, double width, Color color) const;

 private:
  Camera camera_;
};

}  // namespace carom
