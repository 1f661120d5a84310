#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "carom/scene.hpp"

namespace carom {

/// Each disc's colour by id, so that it survives edits. Discs added later take the scene's `color`.
class DiscColors {
 public:
  explicit DiscColors(const Scene& scene);

  /// Gives one disc a colour of its own.
  void set(DiscId id, Color color);
  /// Absent if the disc is coloured by its speed.
  [[nodiscard]] std::optional<Color> of(DiscId id) const;
  /// The balls that a scene lists after the eight ball, known by its colour, which outlasts a change of ids.
  [[nodiscard]] bool is_striped(DiscId id) const { return id > eight_ball_ && id < listed_; }

 private:
  struct Group {
    std::size_t begin = 0;  ///< Its first id. It runs to the next group's.
    Paint paint;
  };

  std::vector<std::optional<Color>> own_;
  std::vector<Group> groups_;
  std::size_t eight_ball_;
  std::size_t listed_;
};

/// The ramp from slow (0) to fast (1 and above).
[[nodiscard]] Color speed_color(double share);

/// The colour with its alpha multiplied by `opacity`, 0 to 1.
[[nodiscard]] inline Color faded(Color color, double opacity) {
  color.alpha = static_cast<std::uint8_t>(static_cast<int>(2 * color.alpha * opacity + 1) / 2);
  return color;
}

/// The colour `share` of the way from `from` to `to`.
[[nodiscard]] Color mix(Color from, Color to, double share);

/// An arrow lies over both its disc and the background, so it differs from each.
[[nodiscard]] Color arrow_color(Color disc, Color background);

/// For what lies outside the box.
[[nodiscard]] Color surround_color(Color background);

}  // namespace carom
