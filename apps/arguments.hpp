#pragma once

#include <span>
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

/// The first word is the program's name.
Result<Command> parse_arguments(std::span<char* const> words);

}  // namespace carom::cli
