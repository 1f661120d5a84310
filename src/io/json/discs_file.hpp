#pragma once

#include <filesystem>

#include "io/json/json_scene.hpp"

namespace carom {

/// Returns the document's scene, with the discs of the CSV file that it names, if any. That path is relative to
/// `folder`.
Result<Scene> with_discs_file(SceneDocument document, const std::filesystem::path& folder);

}  // namespace carom
