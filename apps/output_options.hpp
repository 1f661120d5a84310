#pragma once

#include <filesystem>
#include <optional>

#include "open_scene.hpp"
#include "run_measures.hpp"

namespace carom::cli {

using OptionalPath = std::optional<std::filesystem::path>;

struct OutputOptions {
  OptionalPath discs;
  OptionalPath events;
  OptionalPath links;
  OptionalPath trajectory;
  OptionalPath series;
  OptionalPath rdf;
  OptionalPath speeds;
  OptionalPath checkpoint;
  std::optional<double> every;             ///< The time between samples, T.
  std::optional<double> checkpoint_every;  ///< The time between checkpoints, in seconds of the wall clock.
  BinOptions bins;

  [[nodiscard]] bool wants_samples() const { return trajectory || series || rdf || speeds; }
};

/// Fails if the options do not go together, or if two name the same file.
Result<void> check_outputs(const OutputOptions& options, const SceneOptions& scene);

}  // namespace carom::cli
