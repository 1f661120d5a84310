#pragma once

#include <filesystem>

#include "carom/result.hpp"
#include "carom/scene.hpp"

namespace carom {

/// Reads a `.json` scene, a `.csv` of discs or an algs4 `.txt`. An error names the file, the place and the cause.
Result<Scene> load_scene(const std::filesystem::path& path);

}  // namespace carom
