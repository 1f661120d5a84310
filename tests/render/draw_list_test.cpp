#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "carom/json.hpp"
#include "links/allocation_count.hpp"
#include "render/draw_list_builder.hpp"
#include "scene/builtin_scenes.hpp"

namespace carom {
namespace {

constexpr Color red{255, 0, 0};
constexpr Color green{0, 255, 0};
constexpr Color blue{0, 0, 255};

/// A scene's world and builder, seen in a picture of 500 by 500 pixels.
struct Stage {
  explicit Stage(Scene given) : scene(std::move(given)), world(World::create(scene).value()), builder(scene) {}

  const DrawList& frame_at(double time) {
    world.advance_to(time).value();
    return builder.build(world, camera);
  }

  Scene scene;
  World world;
  DrawListBuilder builder;
  Camera camera = Camera::fit(natural_view(world, scene.style), 500, 500);
};

Scene boxed(std::vector<Disc> discs, Boundary boundary = Boundary::wall) {
  return {.box = Box{100, 100, boundary, boundary}, .discs = std::move(discs)};
}

Scene builtin(std::string_view name) { return parse_scene(find_builtin_scene(name).value().json).value(); }

double total_length(const std::vector<DrawLine>& lines) {
  double sum = 0;
  for (const DrawLine& line : lines) sum += std::hypot(line.x1 - line.x0, line.y1 - line.y0);
  return sum;
}

TEST(DrawList, MarksTurnWithADiscThatHasFriction) {
  Scene scene = boxed({{50, 50, 0, 0, 10}});
  scene.friction = 0.5;
  scene.spins = {{0, 0, std::numbers::pi / 2}};
  Stage stage(scene);
  EXPECT_NEAR(stage.frame_at(0).discs.at(1).x, 275, 1e-3);
  const DrawDisc mark = stage.frame_at(1).discs.at(1);
  EXPECT_NEAR(mark.x, 250, 1e-3);
  EXPECT_NEAR(mark.y, 225, 1e-3);
  EXPECT_NE(mark.color, Color{});
  stage.builder.style().spin_marks = false;
  EXPECT_EQ(stage.frame_at(1).discs.size(), 1U);
}

TEST(Camera, FitsABoxWithYUp) {
  const Camera camera = Camera::fit({{0, 0}, {8, 4}}, 200, 200);
  EXPECT_EQ(camera.to_pixels({0, 0}), (Vec2{0, 150}));
  EXPECT_EQ(camera.to_pixels({8, 4}), (Vec2{200, 50}));
  EXPECT_EQ(camera.to_world({50, 125}), (Vec2{2, 1}));
}

TEST(Camera, ZoomKeepsThePointUnderThePointerAndPanFollowsIt) {
  Camera camera = Camera::fit({{0, 0}, {8, 8}}, 256, 256);
  camera.zoom(4, {64, 192});
  EXPECT_EQ(camera.scale, 128);
  EXPECT_EQ(camera.to_pixels({2, 2}), (Vec2{64, 192}));
  camera.pan({16, -32});
  EXPECT_EQ(camera.to_pixels({2, 2}), (Vec2{80, 160}));
}

TEST(Camera, WithoutABoxEvenALonePointFarAwayIsInTheMiddle) {
  for (const double place : {0.0, 1e30}) {
    Stage stage(Scene{.discs = {{.x = place, .y = -place, .radius = 0}}});
    const DrawDisc point = stage.frame_at(0).discs.at(0);
    EXPECT_NEAR(point.x, 250, 1);
    EXPECT_NEAR(point.y, 250, 1);
    EXPECT_GE(point.radius, 1);
  }
}

TEST(DrawList, LinksHaveTheirStyleAndFadeWithDistance) {
  Scene scene = boxed({{10, 50}, {25, 50}, {90, 90}});
  scene.style.links = {.distance = 20, .color = red, .opacity = 0.8, .width = 2};
  Stage stage(scene);
  ASSERT_EQ(stage.frame_at(0).under.size(), 1);
  const DrawLine line = stage.frame_at(0).under[0];
  EXPECT_EQ((std::vector{line.x0, line.y0, line.x1, line.y1, line.width}), (std::vector<float>{50, 250, 125, 250, 2}));
  EXPECT_EQ(line.color, (Color{255, 0, 0, 204}));
  stage.builder.style().links.fade = true;
  EXPECT_EQ(stage.frame_at(0).under[0].color.alpha, 51);
}

TEST(DrawList, ColoursGoByIdAndSurviveEdits) {
  Scene scene = boxed({{10, 10}, {20, 10}, {30, 10}});
  scene.style.color.palette = {red, green};
  scene.style.disc_colors = {std::nullopt, std::nullopt, Color{1, 2, 3}};
  scene.fill = {{.count = 1, .region = Region{{50, 50}, {90, 90}}, .color = {{blue}}}};
  Stage stage(scene);
  stage.world.remove(0).value();
  stage.world.add({40, 10}).value();
  stage.frame_at(0);
  EXPECT_EQ(stage.builder.snapshot().colors, (std::vector<Color>{green, {1, 2, 3}, blue, red}));
}

TEST(DrawList, TheSpeedRampEndsAtTwiceTheRootMeanSquare) {
  Scene scene = boxed({{10, 10}, {20, 10}, {30, 10}, {40, 10, 0, 3}});
  scene.style.color.by_speed = true;
  Stage stage(scene);
  const DrawList& list = stage.frame_at(0);
  EXPECT_EQ(list.discs.at(0).color, speed_color(0));
  EXPECT_EQ(list.discs.at(3).color, speed_color(1));
  EXPECT_NE(speed_color(0), speed_color(1));
}

TEST(DrawList, ADiscOnAPeriodicEdgeShowsOnBothSidesButLinksDoNotCross) {
  Scene scene = boxed({{0.5, 0.5}, {99.5, 50}, {3, 50}}, Boundary::periodic);
  scene.style.links.distance = 10;
  Stage stage(scene);
  EXPECT_EQ(stage.frame_at(0).discs.size(), 4 + 2 + 1);
  EXPECT_TRUE(stage.frame_at(0).under.empty());
}

TEST(DrawList, ATrailTurnsWhereItsDiscDid) {
  Scene scene = boxed({{89, 50, 10, 0}});
  scene.style.trails = 10;
  Stage stage(scene);
  stage.frame_at(0);
  const std::vector<DrawLine>& trail = stage.frame_at(1.5).under;
  ASSERT_EQ(trail.size(), 2);
  EXPECT_FLOAT_EQ(trail[0].x1, 5 * 99);
  EXPECT_FLOAT_EQ(trail[1].x1, 5 * 94);
}

TEST(DrawList, ATrailKeepsItsLengthAndDoesNotStreakAcrossAPeriodicBox) {
  Scene scene = boxed({{50, 50, 20, 0}}, Boundary::periodic);
  scene.style.trails = 1;
  Stage stage(scene);
  for (int frame = 0; frame < 400; ++frame) {
    double visible = 0;
    for (const DrawLine& line : stage.frame_at(frame / 50.0).under) {
      visible += std::abs(std::clamp(line.x1, 0.0F, 500.0F) - std::clamp(line.x0, 0.0F, 500.0F));
    }
    ASSERT_NEAR(visible, 100 * std::min(frame / 50.0, 1.0), 0.01) << frame;
  }
}

TEST(DrawList, AnArrowSpansItsTimeOfFlight) {
  Scene scene = boxed({{50, 50, 0, 10}, {10, 10}});
  scene.style.arrows = 2;
  Stage stage(scene);
  const std::vector<DrawLine>& arrow = stage.frame_at(0).over;
  ASSERT_EQ(arrow.size(), 3);
  EXPECT_EQ((std::vector{arrow[0].x1, arrow[0].y1}), (std::vector<float>{250, 150}));
}

TEST(DrawList, OnlyAPictureOfOtherProportionsHasASurround) {
  Stage stage(boxed({}));
  EXPECT_TRUE(stage.frame_at(0).over.empty());
  stage.camera = Camera::fit(natural_view(stage.world, {}), 800, 500);
  EXPECT_EQ(total_length(stage.frame_at(0).over), 300);
}

TEST(DrawList, EdgesStayInPlaceAtADeepZoom) {
  Scene scene = boxed({{.x = 40, .y = 50, .radius = 10}, {.x = 90, .y = 50}});
  scene.style.links.distance = 60;
  Stage stage(scene);
  stage.camera.zoom(1e9, {250, 250});
  const DrawList& list = stage.frame_at(0);
  ASSERT_EQ(list.discs.size(), 1);
  EXPECT_NEAR(list.discs[0].x + list.discs[0].radius, 250, 0.25);
  EXPECT_EQ(list.under.at(0).y0, 250);
  EXPECT_LT(total_length(list.under), 1e7);
}

TEST(DrawList, SteadyFramesAllocateNothing) {
  Scene scene = builtin("classic");
  scene.style.trails = 0.5;
  scene.style.arrows = 0.2;
  Stage stage(scene);
  for (int frame = 0; frame < 120; ++frame) stage.frame_at(frame / 60.0);
  std::size_t allocations = 0;
  for (int frame = 120; frame < 180; ++frame) {
    stage.world.advance_to(frame / 60.0).value();
    const std::size_t before = allocation_count();
    stage.builder.build(stage.world, stage.camera);
    allocations += allocation_count() - before;
  }
  EXPECT_EQ(allocations, 0);
}

TEST(BuiltinScenes, EachIsDescribedAndRenderingLeavesItsStateHashAlone) {
  EXPECT_GE(builtin_scenes().size(), 8);
  for (const BuiltinScene& entry : builtin_scenes()) {
    SCOPED_TRACE(entry.name);
    Stage stage(builtin(entry.name));
    EXPECT_FALSE(stage.scene.description.empty());
    World unseen = stage.world;
    unseen.advance_to(2.5).value();
    for (int frame = 0; frame <= 20; ++frame) EXPECT_FALSE(stage.frame_at(frame / 8.0).discs.empty());
    EXPECT_EQ(stage.world.state_hash(), unseen.state_hash());
  }
}

TEST(BuiltinScenes, PiCountsItsDigitsWithinTenTimeUnits) {
  Stage stage(builtin("pi"));
  for (const double time : {10.0, 1000.0}) {
    stage.frame_at(time);
    EXPECT_EQ(stage.world.counts().collisions + stage.world.counts().obstacle_collisions, 314);
  }
}

}  // namespace
}  // namespace carom
