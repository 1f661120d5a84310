#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

// These calls change the whole process, so only the carom command makes them.
namespace carom::os {

/// Makes a closed pipe or a file-size limit a failed write, not the end of the program, and lets the terminal show
/// UTF-8. Returns the words of the command line, in UTF-8.
[[nodiscard]] std::vector<std::string> start_command(std::span<char* const> arguments);

/// Returns the width of the terminal behind standard error, or nothing if there is none that can erase a line.
[[nodiscard]] std::optional<std::size_t> terminal_columns();

/// Is called for Ctrl-C, and for other requests to end. The program goes on if it returns true. It may run at any
/// moment and on any thread, so it may touch only atomic variables.
using InterruptHandler = bool (*)(bool from_keyboard);
void handle_interrupts(InterruptHandler handler);

}  // namespace carom::os
