#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "carom/result.hpp"
#include "render_command.hpp"
#include "view/input.hpp"

namespace carom::cli {

/// The window is the only class that calls SDL.
class Window {
 public:
  /// With `shrink_to_screen`, a size too large for the screen is reduced.
  static Result<Window> open(const std::string& title, PixelSize size, bool shrink_to_screen);

  Window(Window&& other) noexcept;
  ~Window();

  /// The size is in the screen's own pixels, as the inputs are.
  [[nodiscard]] PixelSize size() const;
  /// The density is in pixels per point, and is 2 on a dense screen.
  [[nodiscard]] double density() const;
  /// Gives the seconds between the screen's frames.
  [[nodiscard]] double refresh_period() const;

  /// Gives what the user did since the last call. If that is nothing, it first waits up to `timeout` seconds.
  [[nodiscard]] std::vector<Input> inputs(double timeout);
  /// Shows red, green, blue and alpha bytes, top row first.
  Result<void> show(std::span<const std::uint8_t> pixels, PixelSize size);

 private:
  struct State;
  explicit Window(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace carom::cli
