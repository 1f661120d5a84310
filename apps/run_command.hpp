#pragma once

#include "open_scene.hpp"
#include "run_outputs.hpp"

namespace carom::cli {

struct RunOptions {
  SceneOptions scene;
  double until = 0;    ///< T.
  double warm_up = 0;  ///< T. Counts, averages and events start here.
  bool json = false;
  OutputPaths outputs;
};

Result<void> run_command(const RunOptions& options);

}  // namespace carom::cli
