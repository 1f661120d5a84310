#pragma once

#include <fmt/os.h>

#include <filesystem>
#include <string>
#include <vector>

#include "carom/geometry.hpp"

namespace carom::bench {

/// A measured rate, y, against the number of discs, x.
struct Curve {
  std::string name;
  std::vector<Vec2> points;
};

/// Writes the CSV file that plot.py draws. A name must hold no double quote.
inline void write_curves(const std::filesystem::path& path, const std::vector<Curve>& curves) {
  auto out = fmt::output_file(path.string());
  out.print("curve,discs,rate\n");
  for (const Curve& curve : curves) {
    for (const Vec2 point : curve.points) out.print("\"{}\",{},{}\n", curve.name, point.x, point.y);
  }
}

}  // namespace carom::bench
