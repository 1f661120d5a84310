#pragma once

#include <filesystem>
#include <string>

#include "carom/world.hpp"
#include "render/disc_colors.hpp"

namespace carom::cli {

/// `scene`, with the world's present discs listed in place of its `discs` and `fill`.
[[nodiscard]] Scene with_discs_of(const World& world, const DiscColors& colors, Scene scene);

/// Writes the first of `STEM-1.json`, `STEM-2.json` and so on that does not exist, and gives its path.
Result<std::filesystem::path> save_as_new_file(const Scene& scene, const std::string& stem);

}  // namespace carom::cli
