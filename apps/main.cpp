#include <cerrno>
#include <cstdio>
#include <exception>
#include <new>
#include <string>
#include <system_error>
#include <vector>

#include "arguments.hpp"
#include "os/terminal.hpp"

namespace carom::cli {
namespace {

struct Dispatch {
  Result<void> operator()(const Answer& answer) const {
    std::fputs(answer.text.c_str(), stdout);
    return {};
  }
  Result<void> operator()(const RunOptions& options) const { return run_command(options); }
  Result<void> operator()(const RenderOptions& options) const { return render_command(options); }
  Result<void> operator()(const ViewOptions& options) const { return view_command(options); }
  Result<void> operator()(const ExamplesOptions& options) const { return examples_command(options); }
};

Result<void> execute(std::span<char* const> arguments) try {
  std::vector<std::string> texts = os::start_command(arguments);
  std::vector<char*> words;
  words.reserve(texts.size());
  for (std::string& text : texts) words.push_back(text.data());
  const Result<Command> command = parse_arguments(words);
  if (!command) return command.error();
  Result<void> done = std::visit(Dispatch{}, *command);
  const bool printed = std::fflush(stdout) == 0 && std::ferror(stdout) == 0;
  if (printed || !done) return done;
  return Error{ErrorKind::system, "standard output: cannot write: " + std::generic_category().message(errno)};
} catch (const std::bad_alloc&) {
  return Error{ErrorKind::system, "out of memory"};
} catch (const std::exception& failure) {
  return Error{ErrorKind::system, failure.what()};
}

}  // namespace
}  // namespace carom::cli

int main(int argc, char** argv) {
  const carom::Result<void> done = carom::cli::execute({argv, argv + argc});
  if (done) return 0;
  const auto& [kind, message] = done.error();
  std::fprintf(stderr, "carom: %s\n", message.c_str());
  return kind == carom::ErrorKind::invalid_input || kind == carom::ErrorKind::overlap ? 2 : 1;
}
