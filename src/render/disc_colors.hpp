#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "carom/scene.hpp"

namespace carom {

/// Keeps each disc's colour by id, so that it survives edits. Discs added later take the scene's `color`.
class DiscColors {
 public:
  explicit DiscColors(const Scene& scene);

  /// Gives one disc a colour of its own.
  void set(DiscId id, Color color);
  /// Returns the disc's colour, or nothing if the disc is coloured by its speed.
  [[nodiscard]] std::optional<Color> of(DiscId id) const;
  /// The balls listed after the eight ball are striped. That ball is known by its colour, since ids may change.
  [[nodiscard]] bool is_striped(DiscId id) const { return id > eight_ball_ && id < listed_; }

 private:
  struct Group {
    std::size_t begin = 0;  ///< The group's first id. The group ends where the next begins.
    Paint paint;
  };

  std::vector<std::optional<Color>> own_;
  std::vector<Group> groups_;
  std::size_t eight_ball_;
  std::size_t listed_;
};

/// Returns a colour on the ramp from slow (0) to fast (1 and above).
[[nodiscard]] Color speed_color(double share);

/// Returns the colour with its alpha multiplied by `opacity`, 0 to 1.
[[nodiscard]] inline Color faded(Color color, double opacity) {
  color.alpha = static_cast<std::uint8_t>(static_cast<int>(2 * color.alpha * opacity + 1) / 2);
  return color;
}

/// Returns the colour `share` of the way from `from` to `to`.
[[nodiscard]] Color mix(Color from, Color to, double share);

/// An arrow lies over both its disc and the background, so its colour differs from each.
[[nodiscard]] Color arrow_color(Color disc, Color background);

/// Returns the opaque colour that looks as `color` would over `background`. A colour that does not show stays so.
[[nodiscard]] Color flattened(Color color, Color background);

/// Returns a shade of a disc's colour that shows on the disc.
[[nodiscard]] Color mark_color(Color disc);

/// Returns the colour of what lies outside the box.
[[nodiscard]] Color surround_color(Color background);

}  // namespace carom
