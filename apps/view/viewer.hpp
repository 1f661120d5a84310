#pragma once

#include <optional>
#include <string>

#include "live/obstacle_grab.hpp"
#include "render/draw_list_builder.hpp"
#include "view/input.hpp"
#include "view/playback.hpp"
#include "view_command.hpp"

namespace carom::cli {

/// The viewer decides what the window does. Inputs and time go in, and draw lists come out.
class Viewer {
 public:
  Viewer(const ViewOptions& options, OpenedScene opened);

  void handle(const Input& input);
  /// Lets `elapsed` seconds pass, and spends about `budget` seconds on that at most.
  void advance(double elapsed, double budget);
  /// The list is valid until the next call. `density` is in pixels per point.
  [[nodiscard]] const DrawList& draw(PixelSize size, double density);

  [[nodiscard]] bool is_closed() const { return closed_; }
  /// Tells whether the picture stays as it is until the next input.
  [[nodiscard]] bool is_still() const { return playback_.is_paused() && notice_seconds_ <= 0; }

 private:
  void follow_pointer(const Input& input);
  void press(const Input& input);
  void zoom(double factor);
  void step();
  void add();
  void remove();
  void scale_links(double factor);
  void restart();
  void save();
  void show_notice(std::string notice);

  [[nodiscard]] std::optional<DiscId> pointed_disc() const;
  [[nodiscard]] live::Presentation presentation() const;
  [[nodiscard]] Style style() const;
  [[nodiscard]] std::string playback_status() const;

  const ViewOptions& options_;
  Scene scene_;
  std::optional<World> checkpoint_;  ///< If a checkpoint was opened, a restart goes back to it.
  World world_;
  Playback playback_;
  DrawListBuilder builder_;

  Region home_;  ///< The camera shows this until it is moved.
  Camera camera_;
  bool camera_moved_ = false;
  double density_ = 1;  ///< Pixels per point, as of the last frame.
  Vec2 pointer_;        ///< In pixels.
  bool panning_ = false;
  std::unique_ptr<live::Hold> grab_;

  double link_distance_;  ///< L. It is kept while the links are off.
  bool links_on_;
  bool arrows_on_;
  bool trails_on_;
  bool help_on_ = false;
  bool closed_ = false;
  std::string notice_;
  double notice_seconds_ = 0;
};

}  // namespace carom::cli
