#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "core/state/seam_log.hpp"

namespace carom::core {

/// The part of an axis within `reach` of `centre`.
struct Stretch {
  double centre = 0;
  double reach = 0;
};

/// Strips along one axis. The outermost ones reach to infinity unless they close round a period. The last may then
/// reach over the period's end.
class Strips {
 public:
  Strips() : Strips(0, 1, 1) {}
  /// Equal ones. A period must start at 0.
  Strips(double from, double to, int count, bool periodic = false);

  /// Moves each seam to the nearest place outside the stretches. It drops one that finds none, or that would leave a
  /// strip narrower than `least_width`.
  void avoid(std::span<const Stretch> taken, double least_width);

  [[nodiscard]] int count() const { return static_cast<int>(lines_.size()) - 1; }
  [[nodiscard]] double mean_width() const { return (lines_.back() - lines_.front()) / count(); }
  [[nodiscard]] double width(int strip) const { return lines_[strip + 1] - lines_[strip]; }
  [[nodiscard]] double centre(int strip) const { return (lines_[strip] + lines_[strip + 1]) / 2; }
  [[nodiscard]] double lower(int strip) const { return strip == 0 && !closed() ? -never : lines_[strip]; }
  [[nodiscard]] double upper(int strip) const { return strip == count() - 1 && !closed() ? never : lines_[strip + 1]; }
  /// Wrapped coordinates below this belong to the strip too.
  [[nodiscard]] double overhang(int strip) const { return strip == count() - 1 && closed() ? lines_[0] : -never; }

  [[nodiscard]] double period() const { return period_; }
  [[nodiscard]] double line(int index) const { return lines_[index]; }

 private:
  [[nodiscard]] bool closed() const { return period_ > 0 && count() > 1; }

  std::vector<double> lines_;  ///< The strips' edges, ascending.
  double period_;              ///< Zero if there is none.
};

/// A table of the strips within a halo of each wrapped coordinate. It may list one that is slightly further.
class NearStrips {
 public:
  NearStrips(const Strips& strips, double halo);
  [[nodiscard]] const std::vector<std::size_t>& at(double coordinate) const {
    const double place = lesser(greater((coordinate - from_) * bins_per_length_, 0.0), last_bin_);
    return bins_[static_cast<std::size_t>(static_cast<int>(place))];
  }

 private:
  double from_;
  double bins_per_length_;
  double last_bin_;
  std::vector<std::vector<std::size_t>> bins_;
};

/// The line between two tiles.
struct Seam {
  std::size_t first = 0;
  std::size_t second = 0;
  Region line;
  Vec2 centre;  ///< Picks the periodic image.
};

/// A division of the whole space into tiles, numbered row by row.
struct Tiling {
  Strips x;
  Strips y;
  double band = 0;  ///< L. Discs touch from no further apart, but for giants, which must keep clear of the seams.

  [[nodiscard]] std::size_t size() const {
    return static_cast<std::size_t>(x.count()) * static_cast<std::size_t>(y.count());
  }
  [[nodiscard]] std::size_t index(int column, int row) const {
    return static_cast<std::size_t>(row) * static_cast<std::size_t>(x.count()) + static_cast<std::size_t>(column);
  }
  [[nodiscard]] Vec2 size_of(std::size_t tile) const {
    return {x.width(static_cast<int>(tile) % x.count()), y.width(static_cast<int>(tile) / x.count())};
  }
  [[nodiscard]] SeamLog seam_log_for(std::size_t tile, double start) const;
  [[nodiscard]] std::vector<Seam> seams() const;

  /// The legs whose bounding box since `start` comes within the band of a seam. A function of each leg alone.
  [[nodiscard]] std::vector<Leg> legs_along(const Seam& seam, const std::vector<Leg>& legs, double start,
                                            const Obstacles& obstacles) const;
};

}  // namespace carom::core
