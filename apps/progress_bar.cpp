#include "progress_bar.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "os/terminal.hpp"

namespace carom::cli {
namespace {

using namespace std::chrono_literals;

constexpr const char* erase_line = "\r\x1b[K";

std::string time_left(double seconds) {
  if (seconds < 100) return fmt::format("{:.0f} s left", seconds);
  if (seconds < 6000) return fmt::format("{:.0f} min left", seconds / 60);
  if (seconds < 360'000) return fmt::format("{:.0f} h left", seconds / 3600);
  return "days left";
}

}  // namespace

ProgressBar::ProgressBar(std::string label)
    : label_(std::move(label)),
      start_(Clock::now()),
      next_draw_(start_ + 250ms),
      on_terminal_(os::terminal_columns().has_value()) {}

ProgressBar::~ProgressBar() {
  if (drawn_) std::fputs(erase_line, stderr);
}

void ProgressBar::update(double done) {
  if (!on_terminal_) return;
  const Clock::time_point now = Clock::now();
  if (now < next_draw_) return;
  next_draw_ = now + 100ms;

  constexpr std::size_t cells = 30;
  done = done > 0 ? std::min(done, 1.0) : 0;
  const double elapsed = std::chrono::duration<double>(now - start_).count();
  std::string line = fmt::format("{} {:3.0f}% [{:.<{}}] {}", label_, 100 * done,
                                 std::string(static_cast<std::size_t>(done * cells), '#'), cells,
                                 done > 0 ? time_left(elapsed * (1 - done) / done) : "");
  // A line that wrapped could not be erased.
  line.resize(std::min(line.size(), os::terminal_columns().value_or(80) - 1));
  std::fputs((erase_line + line).c_str(), stderr);
  drawn_ = true;
}

}  // namespace carom::cli
