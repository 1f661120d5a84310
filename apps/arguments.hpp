#pragma once

#include <string>
#include <variant>

#include "examples_command.hpp"
#include "render_command.hpp"
#include "run_command.hpp"
#include "view_command.hpp"

namespace carom::cli {

/// The answer to `--help` or `--version`.
struct Answer {
  std::string text;
};

using Command = std::variant<Answer, RunOptions, RenderOptions, ViewOptions, ExamplesOptions>;

Result<Command> parse_arguments(int argc, const char* const* argv);

}  // namespace carom::cli
