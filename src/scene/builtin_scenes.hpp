#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace carom {

/// A file of `scenes/`, embedded at build time.
struct BuiltinScene {
  std::string_view name;
  std::string_view json;
};

/// Returns every built-in scene, sorted by name.
[[nodiscard]] std::span<const BuiltinScene> builtin_scenes();
[[nodiscard]] std::optional<BuiltinScene> find_builtin_scene(std::string_view name);

}  // namespace carom
