#include "core/random_scenes.hpp"

#include <cmath>
#include <numbers>

namespace carom::test {
namespace {

void add_obstacles(Dice& dice, Scene& scene, bool whole) {
  const auto coordinate = [&] { return whole ? dice.below(11) : dice.between(-1, 11); };
  for (unsigned count = dice.below(5); count > 0; --count) {
    const Vec2 from =
        !scene.segments.empty() && dice.one_in(2) ? scene.segments.back().to : Vec2{coordinate(), coordinate()};
    scene.segments.push_back({from, {coordinate(), coordinate()}});
  }
  for (unsigned count = dice.below(5); count > 0; --count) {
    scene.pegs.push_back({coordinate(), coordinate(), whole ? 0.5 * dice.below(2) : dice.scale(0.02, 1.5)});
  }
}

}  // namespace

double Dice::scale(double low, double high) { return std::exp(between(std::log(low), std::log(high))); }

Disc random_disc(Dice& dice, const Scene& scene) {
  const Box box = scene.box.value_or(Box{10, 10});
  const double speed = dice.one_in(8) ? 0 : dice.scale(0.3, 6);
  const double radius = dice.one_in(10) ? 0 : (dice.one_in(6) ? dice.scale(0.01, 4) : dice.between(0.2, 0.5));
  return {dice.between(0, box.width),
          dice.between(0, box.height),
          speed * dice.between(-1, 1),
          speed * dice.between(-1, 1),
          radius,
          dice.scale(0.1, 10)};
}

Scene random_scene(Dice& dice, unsigned most_discs, bool gravity) {
  Scene scene;
  const bool whole = dice.one_in(4);
  const auto side = [&] {
    return whole ? 4 + dice.below(7) : (dice.one_in(4) ? dice.between(1.1, 4) : dice.between(6, 12));
  };
  const auto boundary = [&] { return dice.one_in(2) ? Boundary::wall : Boundary::periodic; };
  if (!dice.one_in(5)) scene.box = Box{side(), side(), boundary(), boundary()};
  if (dice.one_in(2)) add_obstacles(dice, scene, whole);
  if (dice.one_in(3)) scene.restitution = dice.one_in(4) ? 0 : dice.between(0, 1);
  if (dice.one_in(4)) scene.wall_restitution = dice.one_in(4) ? 0 : dice.between(0, 1);

  if (gravity) {
    scene.gravity = dice.one_in(4) ? Vec2{dice.between(-5, 5), dice.between(-5, 5)} : Vec2{0, -dice.scale(1, 20)};
    if (!dice.one_in(5)) scene.restitution = dice.below(11) / 10.0;
  }

  World world = World::create(scene).value();
  for (unsigned tries = 1 + dice.below(most_discs); tries > 0; --tries) {
    Disc disc = random_disc(dice, scene);
    if (whole)
      disc = {std::floor(disc.x) + 0.5, std::floor(disc.y) + 0.5,    dice.below(3) - 1.0,
              dice.below(3) - 1.0,      dice.one_in(3) ? 0.5 : 0.25, 1};
    if (world.add(disc)) scene.discs.push_back(disc);
  }
  return scene;
}

Scene gas(std::size_t count, double area_fraction, Boundary boundary) {
  const double side = std::sqrt(static_cast<double>(count) * std::numbers::pi / (4 * area_fraction));
  return {.box = Box{side, side, boundary, boundary}, .fill = {{.count = count, .radius = 0.5, .temperature = 1}}};
}

}  // namespace carom::test
