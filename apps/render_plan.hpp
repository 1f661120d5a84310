#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "render_command.hpp"

namespace carom::cli {

enum class PictureFormat : std::uint8_t { png, svg, gif, mp4 };

/// Describes the frames that the options of `render` ask for.
struct RenderPlan {
  PictureFormat format = PictureFormat::png;
  double start = 0;  ///< The first frame's time, T.
  std::size_t frames = 1;
  double fps = 30;      ///< Frames per second.
  double playback = 1;  ///< The scene's time per second of the clip, T.

  [[nodiscard]] bool is_clip() const { return format == PictureFormat::gif || format == PictureFormat::mp4; }
  [[nodiscard]] double time_of(std::size_t frame) const { return start + static_cast<double>(frame) * playback / fps; }
};

/// In a scene with a strike, a picture or clip that names no end runs until the balls are at rest.
void show_the_shot_by_default(RenderOptions& options);

/// Fails, naming the flag, if the options do not go together or pass a limit.
/// `now` is the world's time, T.
Result<RenderPlan> plan_render(const RenderOptions& options, double now);

/// Returns the size asked for, or else the largest with the proportions of `shape` that fits the format's usual frame.
[[nodiscard]] PixelSize picture_size(const RenderOptions& options, PictureFormat format, std::optional<Vec2> shape);

}  // namespace carom::cli
