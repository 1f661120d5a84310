#pragma once

#include "open_scene.hpp"
#include "output_options.hpp"

namespace carom::cli {

struct RunOptions {
  SceneOptions scene;
  double until = 0;               ///< The time to stop at, T, or `at_rest`.
  std::optional<double> warm_up;  ///< Counts, averages and events start at this time, T.
  bool json = false;
  OutputOptions outputs;
};

Result<void> run_command(RunOptions options);

}  // namespace carom::cli
