#include "scene/validate.hpp"

#include <limits>

#include "scene/refusal.hpp"

namespace carom {
namespace {

TEST(Validate, AcceptsTheLimitsThemselves) {
  EXPECT_TRUE(validate(Scene{}));
  EXPECT_TRUE(validate(Scene{.box = Box{1e50, 1e-50},
                             .restitution = 0,
                             .discs = {{.vx = -1e50, .radius = 0, .mass = 1e-50}},
                             .fill = {{.count = max_discs - 1}}}));
}

TEST(Validate, NamesThePlaceAndTheCause) {
  const double nan = std::numeric_limits<double>::quiet_NaN();
  const Box box{10, 10};
  const std::vector<std::pair<Scene, std::string_view>> cases{
      {{.box = Box{0, 1}}, "box.width: must be above 0, but is 0"},
      {{.box = Box{1, 1e-60}}, "box.height: must be at least 1e-50, but is 1e-60"},
      {{.restitution = 1.5}, "restitution: must be from 0 to 1, but is 1.5"},
      {{.wall_restitution = -1}, "wall_restitution: must be from 0 to 1"},
      {{.gravity = {0, nan}}, "gravity: must be a finite number"},
      {{.discs = {{}, {.radius = -2}}}, "discs[1].radius: must not be negative, but is -2"},
      {{.discs = {{.vy = 2e50}}}, "discs[0].vy: must be at most 1e50"},
      {{.discs = {{.mass = 0}}}, "discs[0].mass: must be above 0"},
      {{.segments = {{.to = {-1e99, 0}}}}, "segments[0].to: must be at least -1e50"},
      {{.pegs = {{.radius = -1}}}, "pegs[0].radius"},
      {{.style = {.links = {.opacity = 2}}}, "links.opacity"},
      {{.style = {.trails = -1}}, "trails"},
      {{.fill = {{.count = 1}}}, "fill[0].region: is needed in a scene with no box"},
      {{.box = box, .fill = {{}, {.radius = {2, 1}}}}, "fill[1].radius: must run from low to high, but is [2, 1]"},
      {{.box = box, .fill = {{.mass = {0, 1}}}}, "fill[0].mass: must be above 0"},
      {{.box = box, .fill = {{.temperature = -1}}}, "fill[0].temperature: must not be negative"},
      {{.box = box, .fill = {{.mass = 1e-50, .temperature = 1e50}}}, "fill[0].temperature: is so high"},
      {{.box = box, .fill = {{.region = Region{{5, 5}, {1, 9}}}}}, "fill[0].region: \"from\" must be the lower left"},
      {{.box = box, .fill = {{.region = Region{{5, 5}, {11, 9}}}}}, "fill[0].region: must lie inside the box"},
      {{.box = box, .fill = {{.count = max_discs}, {.count = 1}}}, "fill[1].count: a scene may have at most 50000000"},
      {{.box = box, .fill = {{.count = 1}, {.count = SIZE_MAX}}}, "fill[1].count"},
      {{.box = box, .fill = std::vector<Fill>(max_fills + 1)}, "fill: may have at most 10000 groups"},
  };
  for (const auto& [scene, message] : cases) EXPECT_TRUE(refused(validate(scene), message));
}

}  // namespace
}  // namespace carom
