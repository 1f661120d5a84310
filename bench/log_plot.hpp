#pragma once

#include <string>
#include <vector>

#include "carom/geometry.hpp"

namespace carom::bench {

struct Curve {
  std::string name;
  std::string color;
  bool dashed = false;
  std::vector<Vec2> points;
};

/// Writes an SVG with logarithmic axes, and each curve's name at its end. The texts must need no escaping.
void write_log_plot(const std::string& path, const std::string& title, const std::string& x_name,
                    const std::vector<Curve>& curves);

}  // namespace carom::bench
