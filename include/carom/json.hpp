#pragma once

#include <string>
#include <string_view>

#include "carom/result.hpp"
#include "carom/scene.hpp"

namespace carom {

/// Reads a scene from JSON text. An error names the place and the cause.
Result<Scene> parse_scene(std::string_view json);

/// JSON that `parse_scene` reads back to the same bits.
[[nodiscard]] std::string to_json(const Scene& scene);

}  // namespace carom
