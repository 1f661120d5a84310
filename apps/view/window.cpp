#include "view/window.hpp"

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <algorithm>
#include <optional>
#include <string_view>
#include <utility>

namespace carom::cli {
namespace {

Error window_failure(const std::string& cause = SDL_GetError()) {
  return {ErrorKind::system, "cannot show a window: " + cause + "; \"carom render\" makes pictures without one"};
}

/// Gives the key by its label. A layout without Latin letters, such as a Russian, Greek or Hebrew one, labels none of
/// the viewer's letters, so its letter and bracket keys count as those in the same places on a US keyboard.
SDL_Keycode latin_key(const SDL_Keysym& key) {
  if (SDL_GetScancodeFromKey(SDLK_a) != SDL_SCANCODE_UNKNOWN) return key.sym;
  if (key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z) return SDLK_a + (key.scancode - SDL_SCANCODE_A);
  if (key.scancode == SDL_SCANCODE_LEFTBRACKET) return SDLK_LEFTBRACKET;
  return key.scancode == SDL_SCANCODE_RIGHTBRACKET ? SDLK_RIGHTBRACKET : key.sym;
}

/// These keys go on acting while they are held down.
std::optional<Action> repeating_action(SDL_Keycode key) {
  switch (key) {
    case SDLK_n: return Action::step;
    case SDLK_a: return Action::add;
    case SDLK_x:
    case SDLK_DELETE: return Action::remove;
    case SDLK_i: return Action::zoom_in;
    case SDLK_o: return Action::zoom_out;
    case SDLK_RIGHTBRACKET:
    case SDLK_RIGHT: return Action::longer_links;
    case SDLK_LEFTBRACKET:
    case SDLK_LEFT: return Action::shorter_links;
    default: return std::nullopt;
  }
}

std::optional<Action> key_action(const SDL_KeyboardEvent& event) {
  const SDL_Keycode key = latin_key(event.keysym);
  if (event.repeat != 0) return repeating_action(key);
  switch (key) {
    case SDLK_SPACE: return Action::pause;
    case SDLK_PLUS:
    case SDLK_EQUALS:
    case SDLK_KP_PLUS:
    case SDLK_UP: return Action::faster;
    case SDLK_MINUS:
    case SDLK_KP_MINUS:
    case SDLK_DOWN: return Action::slower;
    case SDLK_l: return Action::links;
    case SDLK_v: return Action::arrows;
    case SDLK_t: return Action::trails;
    case SDLK_f: return Action::fit;
    case SDLK_r: return Action::restart;
    case SDLK_s: return Action::save;
    case SDLK_h:
    case SDLK_F1:
    case SDLK_SLASH:
    case SDLK_QUESTION: return Action::help;
    case SDLK_ESCAPE: return Action::back;
    case SDLK_q: return Action::quit;
    default: return repeating_action(key);
  }
}

std::optional<Action> action_of(const SDL_Event& event) {
  switch (event.type) {
    case SDL_QUIT: return Action::quit;
    case SDL_KEYDOWN: return key_action(event.key);
    case SDL_MOUSEMOTION: return Action::point;
    case SDL_MOUSEBUTTONDOWN:
      if (event.button.button == SDL_BUTTON_LEFT) return Action::press;
      return event.button.button == SDL_BUTTON_RIGHT ? Action::add_or_remove : Action::point;
    case SDL_MOUSEBUTTONUP: return event.button.button == SDL_BUTTON_LEFT ? Action::release : Action::point;
    case SDL_MOUSEWHEEL:
      if (event.wheel.y == 0) return std::nullopt;
      return event.wheel.y > 0 ? Action::zoom_in : Action::zoom_out;
    default: return std::nullopt;
  }
}

}  // namespace

struct Window::State {
  State() = default;
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() {
    if (renderer != nullptr) SDL_DestroyRenderer(renderer);  // With its textures.
    if (window != nullptr) SDL_DestroyWindow(window);
    SDL_Quit();
  }

  SDL_Window* window = nullptr;
  SDL_Renderer* renderer = nullptr;
  SDL_Texture* texture = nullptr;
  PixelSize texture_size;
  Vec2 pointer;  ///< In points.
};

Window::Window(std::unique_ptr<State> state) : state_(std::move(state)) {}
Window::Window(Window&& other) noexcept = default;
Window::~Window() = default;

Result<Window> Window::open(const std::string& title, PixelSize size, bool shrink_to_screen) {
  auto state = std::make_unique<State>();
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  if (SDL_Init(SDL_INIT_VIDEO) != 0) return window_failure();
  // With no display, SDL falls back on a driver whose windows nobody can see or close.
  if (std::string_view(SDL_GetCurrentVideoDriver()) == "offscreen" && SDL_getenv("SDL_VIDEODRIVER") == nullptr) {
    return window_failure("there is no display");
  }
  SDL_StopTextInput();  // An input method would swallow the keys.

  if (SDL_Rect screen; shrink_to_screen && SDL_GetDisplayUsableBounds(0, &screen) == 0) {
    const double share = std::min({1.0, 0.95 * screen.w / size.width, 0.9 * screen.h / size.height});
    size = {static_cast<int>(share * size.width), static_cast<int>(share * size.height)};
  }
  state->window = SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width,
                                   size.height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  if (state->window == nullptr) return window_failure();
  state->renderer = SDL_CreateRenderer(state->window, -1, SDL_RENDERER_PRESENTVSYNC);
  if (state->renderer == nullptr) return window_failure();
  state->pointer = {size.width / 2.0, size.height / 2.0};
  return Window(std::move(state));
}

PixelSize Window::size() const {
  PixelSize pixels;
  SDL_GetRendererOutputSize(state_->renderer, &pixels.width, &pixels.height);
  return {std::max(pixels.width, 1), std::max(pixels.height, 1)};
}

double Window::density() const {
  int points = 0;
  SDL_GetWindowSize(state_->window, &points, nullptr);
  return static_cast<double>(size().width) / std::max(points, 1);
}

double Window::refresh_period() const {
  SDL_DisplayMode mode{};
  SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(state_->window), &mode);
  return 1.0 / (mode.refresh_rate > 0 ? mode.refresh_rate : 60);
}

std::vector<Input> Window::inputs(double timeout) {
  if (timeout > 0) SDL_WaitEventTimeout(nullptr, static_cast<int>(1000 * timeout));
  const double scale = density();
  std::vector<Input> found;
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    const auto point_at = [&](const auto& place) { state_->pointer = {place.x + 0.5, place.y + 0.5}; };
    if (event.type == SDL_MOUSEMOTION) point_at(event.motion);
    if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) point_at(event.button);
    if (const std::optional<Action> action = action_of(event)) {
      found.push_back({*action, {scale * state_->pointer.x, scale * state_->pointer.y}, event.common.timestamp / 1e3});
    }
  }
  return found;
}

Result<void> Window::show(std::span<const std::uint8_t> pixels, PixelSize size) {
  State& state = *state_;
  if (size.width != state.texture_size.width || size.height != state.texture_size.height) {
    if (state.texture != nullptr) SDL_DestroyTexture(state.texture);
    state.texture =
        SDL_CreateTexture(state.renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING, size.width, size.height);
    state.texture_size = size;
  }
  if (state.texture == nullptr || SDL_UpdateTexture(state.texture, nullptr, pixels.data(), 4 * size.width) != 0 ||
      SDL_RenderCopy(state.renderer, state.texture, nullptr, nullptr) != 0) {
    return window_failure();
  }
  SDL_RenderPresent(state.renderer);
  return {};
}

}  // namespace carom::cli
