#pragma once

#include <filesystem>

#include "carom/result.hpp"
#include "carom/scene.hpp"

namespace carom {

/// Reads a `.json` scene, a `.csv` of discs, an algs4 `.txt`, or the last frame of an `.xyz` or `.dump` trajectory.
/// An error names the file, the place and the cause.
Result<Scene> load_scene(const std::filesystem::path& path);

}  // namespace carom
