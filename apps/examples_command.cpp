#include "examples_command.hpp"

#include <fmt/format.h>

#include "carom/json.hpp"
#include "open_scene.hpp"

namespace carom::cli {

Result<void> examples_command(const ExamplesOptions& options) {
  if (options.name) {
    const Result<BuiltinScene> example = builtin_scene_named(*options.name);
    if (!example) return example.error();
    fmt::print("{}", example->json);
    return {};
  }
  fmt::print("Built-in scenes:\n");
  for (const BuiltinScene& example : builtin_scenes()) {
    fmt::print("  {:<14}  {}\n", example.name, parse_scene(example.json).value().description);
  }
  fmt::print("\n\"carom view NAME\" shows one, and \"carom examples NAME > mine.json\" copies it.\n");
  return {};
}

}  // namespace carom::cli
