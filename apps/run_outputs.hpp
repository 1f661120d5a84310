#pragma once

#include <filesystem>
#include <optional>

#include "io/output_file.hpp"
#include "open_scene.hpp"

namespace carom::cli {

struct OutputPaths {
  std::optional<std::filesystem::path> discs;
  std::optional<std::filesystem::path> events;
  std::optional<std::filesystem::path> links;
};

/// The files of a run. None takes its place until `commit`.
class RunOutputs {
 public:
  /// Finds every fault in the paths now, before the run.
  static Result<RunOutputs> open(const OutputPaths& paths, const SceneOptions& scene, double link_distance);

  /// Call after the warm-up.
  void start(World& world);
  /// Whether records pile up in the world, so that slices must be short.
  [[nodiscard]] bool is_streaming() const { return streaming_; }
  Result<void> after_slice(World& world);
  /// Writes the end state, and puts the files in place once all of them are whole.
  Result<void> commit(const World& world);

 private:
  std::optional<OutputFile> discs_;
  std::optional<OutputFile> events_;
  std::optional<OutputFile> links_;
  double link_distance_ = 0;
  bool streaming_ = false;
};

}  // namespace carom::cli
