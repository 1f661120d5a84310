#include "scene/builtin_scenes.hpp"

#include <array>

namespace carom {
namespace {

constexpr std::array scenes{
#include "builtin_scenes.inc"
};

}  // namespace

std::span<const BuiltinScene> builtin_scenes() { return scenes; }

std::optional<BuiltinScene> find_builtin_scene(std::string_view name) {
  for (const BuiltinScene& scene : scenes) {
    if (scene.name == name) return scene;
  }
  return std::nullopt;
}

}  // namespace carom
