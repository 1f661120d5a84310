#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "carom/result.hpp"
#include "carom/scene.hpp"

namespace carom {

struct SceneDocument {
  Scene scene;
  std::optional<std::string> discs_file;  ///< If `discs` is a path, which the caller has yet to read.
  Disc ball;  ///< The radius and mass of a disc that gives none: those of the table's balls, if there is a table.
  std::optional<Vec2> bed;  ///< Of the table that it names.
};

/// Checks keys and types. `validate` checks the values.
Result<SceneDocument> read_scene_document(std::string_view json);

}  // namespace carom
