#pragma once

#include <filesystem>
#include <string>

#include "carom/result.hpp"
#include "carom/scene.hpp"

namespace carom::cli {

/// Writes the first of `STEM-1.json`, `STEM-2.json` and so on that does not exist, and gives its path.
Result<std::filesystem::path> save_as_new_file(const Scene& scene, const std::string& stem);

}  // namespace carom::cli
