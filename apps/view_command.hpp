#pragma once

#include <optional>

#include "open_scene.hpp"
#include "render_command.hpp"

namespace carom::cli {

struct ViewOptions {
  SceneOptions scene;
  std::optional<PixelSize> size;
  double playback = 1;  ///< The scene's time per second, T.
  bool paused = false;
};

/// Returns when the window is closed.
Result<void> view_command(const ViewOptions& options);

}  // namespace carom::cli
