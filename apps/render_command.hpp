#pragma once

#include <filesystem>
#include <optional>

#include "carom/result.hpp"
#include "open_scene.hpp"

namespace carom::cli {

struct PixelSize {
  int width = 0;
  int height = 0;
};

/// Each number is finite and in its own range; how they go together is for `render_command` to check.
struct RenderOptions {
  SceneOptions scene;
  std::filesystem::path out;
  std::optional<double> at;        ///< The time of a picture or of a clip's first frame, T. It may be `at_rest`.
  std::optional<double> until;     ///< The end of a clip, T. It may be `at_rest`.
  std::optional<double> fps;       ///< Frames per second of a clip.
  std::optional<PixelSize> size;   ///< Default: the box's proportions.
  std::optional<double> playback;  ///< The scene's time per second of a clip, T. Default: 1.
  bool no_paths = false;
};

Result<void> render_command(RenderOptions options);

}  // namespace carom::cli
