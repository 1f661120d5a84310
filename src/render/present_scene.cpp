#include "render/present_scene.hpp"

namespace carom {

Scene with_discs_of(const World& world, const DiscColors& colors, Scene scene) {
  scene.box = world.box();
  scene.discs = world.discs();
  if (scene.cloth || scene.friction > 0) scene.spins = world.spins();
  if (scene.friction > 0) scene.angles = world.angles();
  scene.strike.reset();
  scene.fill.clear();
  scene.style.disc_colors.clear();
  for (const DiscId id : world.ids()) {
    const std::optional<Color> color = colors.of(id);
    if (!color) scene.style.color = {.by_speed = true};
    scene.style.disc_colors.push_back(color);
  }
  return scene;
}

}  // namespace carom
