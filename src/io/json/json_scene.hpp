#pragma once

#include <string_view>

#include "carom/result.hpp"
#include "scene/keys/scene_keys.hpp"

namespace carom {

/// Checks keys and types, and puts the table and the rack into the scene. `validate` checks the values.
Result<SceneDocument> read_scene_document(std::string_view json);

/// What a listed disc is when it gives no radius or mass: on a named table, that table's ball.
[[nodiscard]] Disc usual_disc(const SceneDocument& document);

/// Refuses a listed ball that lies off the table that the document names, as one placed in centimetres would.
Result<void> check_balls_on_table(const SceneDocument& document);

}  // namespace carom
