#pragma once

#include <optional>
#include <string>

#include "carom/result.hpp"

namespace carom::cli {

struct ExamplesOptions {
  std::optional<std::string> name;  ///< Without a name, the command lists all the scenes.
};

Result<void> examples_command(const ExamplesOptions& options);

}  // namespace carom::cli
