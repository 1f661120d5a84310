#pragma once

#include <string_view>

#include "carom/scene.hpp"

namespace carom {

/// Has every key but `$schema` and those of billiards.
inline constexpr std::string_view full_scene_json = R"({
  "description": "A \"full\" scène",
  "box": {"width": 500, "height": 400, "boundary": ["periodic", "wall"]},
  "restitution": 0.9,
  "wall_restitution": 0.5,
  "gravity": [0, -9.81],
  "rest_speed": 0.25,
  "allow_overlap": true,
  "background": "#45cb96",
  "color": ["#ff0000", "#0000ff80"],
  "obstacle_color": "#000000",
  "links": {"distance": 85, "color": "#ffff00", "opacity": 0.5, "width": 2, "fade": true},
  "arrows": 0.25,
  "trails": 3,
  "segments": [
    {"from": [100, 0], "to": [100, 80]}
  ],
  "pegs": [
    {"x": 250, "y": 240, "radius": 20}
  ],
  "discs": [
    {"x": 0, "y": 0, "vx": 0, "vy": 0, "radius": 1, "mass": 1},
    {"x": 50, "y": 250, "vx": 60, "vy": -1, "radius": 40, "mass": 2, "color": "#ff8800"}
  ],
  "fill": [
    {"count": 40, "radius": [5, 10], "mass": [2, 7], "speed": [30, 180], "arrange": "random", "seed": 18446744073709551615, "color": "speed"},
    {"count": 9, "radius": 3, "temperature": 2, "arrange": "lattice", "region": {"from": [1, 2], "to": [30, 40]}, "seed": 1, "color": "#ffffff"}
  ]
}
)";

inline Scene full_scene() {
  return {.description = "A \"full\" scène",
          .box = Box{500, 400, Boundary::periodic, Boundary::wall},
          .restitution = 0.9,
          .wall_restitution = 0.5,
          .gravity = {0, -9.81},
          .rest_speed = 0.25,
          .discs = {{}, {50, 250, 60, -1, 40, 2}},
          .fill = {{40, {5, 10}, {2, 7}, {30, 180}, {}, Arrange::random, {}, UINT64_MAX, {.by_speed = true}},
                   {9, 3, 1, 0, 2, Arrange::lattice, Region{{1, 2}, {30, 40}}, 1, {.palette = {Color{}}}}},
          .segments = {{{100, 0}, {100, 80}}},
          .pegs = {{250, 240, 20}},
          .allow_overlap = true,
          .style = {.background = {0x45, 0xCB, 0x96},
                    .obstacle_color = {0, 0, 0},
                    .color = {.palette = {{255, 0, 0}, {0, 0, 255, 128}}},
                    .disc_colors = {std::nullopt, Color{255, 136, 0}},
                    .links = {85, {255, 255, 0}, 0.5, 2, true},
                    .arrows = 0.25,
                    .trails = 3}};
}

}  // namespace carom
