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

/// All that touches SDL.
class Window {
 public:
  /// With `shrink_to_screen`, a size too large for the screen is reduced.
  static Result<Window> open(const std::string& title, PixelSize size, bool shrink_to_screen);

  Window(Window&& other) noexcept;
  ~Window();

  /// In the screen's own pixels, as are the inputs.
  [[nodiscard]] PixelSize size() const;
  /// Pixels per point: 2 on a dense screen.
  [[nodiscard]] double density() const;
  /// Seconds between the screen's frames.
  [[nodiscard]] double refresh_period() const;

  /// What the user did since the last call, after waiting up to `patience` seconds for anything at all.
  [[nodiscard]] std::vector<Input> inputs(double patience);
  /// Shows red, green, blue and alpha bytes, top row first.
  Result<void> show(std::span<const std::uint8_t> pixels, PixelSize size);

 private:
  struct State;
  explicit Window(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace carom::cli
