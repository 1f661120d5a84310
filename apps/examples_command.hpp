#pragma once

#include <optional>
#include <string>

#include "carom/result.hpp"

namespace carom::cli {

struct ExamplesOptions {
  std::optional<std::string> name;  ///< Absent: list them all.
};

Result<void> examples_command(const ExamplesOptions& options);

}  // namespace carom::cli
