#include "carom/billiards.hpp"

#include <gtest/gtest.h>

#include "carom/checkpoint.hpp"
#include "carom/files.hpp"
#include "carom/json.hpp"
#include "io/scratch_folder.hpp"
#include "scene/refusal.hpp"

namespace carom {
namespace {

constexpr std::string_view nine_ball_break = R"({
  "table": "pool-7ft", "rack": {"game": "nine-ball", "gap": 0.0002, "seed": 3},
  "strike": {"speed": 9, "aim": 0.2, "tip": [0.2, -0.3]}})";

TEST(TableScene, OtherKeysOverrideTheTableAndListsAddToIt) {
  const Scene scene = parse_scene(R"({
    "discs": [{"x": 1, "y": 0.5}, {"x": 0.5, "y": 0.5, "mass": 1, "spin": [1, 2, 3]}],
    "pegs": [{"x": 2, "y": 1, "radius": 0.01}], "cloth": {"rolling": 0.02}, "ball_friction": 0,
    "table": "snooker"})")
                          .value();
  Scene expected = table_scene("snooker").value();
  expected.discs = {{1, 0.5, 0, 0, 0.02619375, 0.14}, {0.5, 0.5, 0, 0, 0.02619375, 1}};
  expected.spins = {{}, {1, 2, 3}};
  expected.pegs.push_back({2, 1, 0.01});
  expected.cloth = Cloth{.sliding = 0.5, .rolling = 0.02};
  expected.ball_friction = 0;
  EXPECT_EQ(scene, expected);
  EXPECT_EQ(parse_scene(to_json(scene)).value(), scene);
}

TEST(TableScene, ARackAndAStrikeReadBackTheSame) {
  const Scene scene = parse_scene(nine_ball_break).value();
  EXPECT_EQ(scene.discs, table_scene("pool-7ft", Rack{"nine-ball", 0.0002, 3}).value().discs);
  EXPECT_EQ(scene.strike, (Strike{9, 0.2, {0.2, -0.3}}));
  EXPECT_EQ(parse_scene(to_json(scene)).value(), scene);
}

TEST(TableScene, MistakesAreNamed) {
  EXPECT_TRUE(refused(parse_scene(R"({"table": "pool-9tf"})"), "pool-9ft"));
  EXPECT_TRUE(refused(parse_scene(R"({"rack": "nine-ball"})"), R"(rack: needs a "table")"));
  EXPECT_TRUE(refused(parse_scene(R"({"table": "carom", "rack": "snooker"})"), R"(needs the table "snooker")"));
  EXPECT_TRUE(refused(parse_scene(R"({"table": "carom", "rack": "carom", "discs": [{}]})"), "not both"));
  EXPECT_TRUE(refused(parse_scene(R"({"discs": [{"spin": [1, 2]}]})"), "discs[0].spin: must be three numbers"));
  EXPECT_TRUE(refused(parse_scene(R"({"strike": {"aim": 3}})"), R"(needs a "speed")"));
  EXPECT_TRUE(refused(parse_scene(R"({"table": "pool-7ft", "discs": [{"x": 50, "y": 30}]})"),
                      "discs[0]: (50, 30) is off the table"));
  EXPECT_TRUE(parse_scene(R"({"table": "pool-7ft", "discs": [{"x": 0.99, "y": -0.002}]})"));
}

using TableFiles = ScratchFolder;

TEST_F(TableFiles, ACsvGivesSpinsInIdOrderAndTakesTheTablesBall) {
  put("balls.csv", "id;X;Y;W_z\n2;0,5;0,5;0\n1;1;0,5;7,5\n0;1,5;0,5;0\n");
  const Scene scene = load_scene(put("scene.json", R"({"table": "carom", "discs": "balls.csv"})")).value();
  EXPECT_EQ(scene.discs.at(0), (Disc{1.5, 0.5, 0, 0, 0.03075, 0.21}));
  EXPECT_EQ(World::create(scene).value().spins(), (std::vector<Spin>{{}, {0, 0, 7.5}, {}}));
  put("balls.csv", "x,y\n50,30\n");
  EXPECT_TRUE(refused(load_scene(folder / "scene.json"), "is off the table"));
}

TEST(TableCheckpoint, AShotSavedAfterEveryEventEndsAsAnUnbrokenOne) {
  const Scene scene = parse_scene(nine_ball_break).value();
  World unbroken = World::create(scene).value();
  World broken = unbroken;
  unbroken.advance_to_rest().value();
  while (broken.time() < unbroken.time()) {
    broken.advance_to_next_collision(std::min(broken.time() + 0.2, unbroken.time())).value();
    broken = parse_checkpoint(to_checkpoint(broken, scene)).value().world;
  }
  EXPECT_GT(unbroken.counts().pocketed, 0);
  EXPECT_EQ(to_checkpoint(broken, scene), to_checkpoint(unbroken, scene));
  const Strike next{.speed = 2, .aim = 100, .tip = {0.3, 0}, .ball = unbroken.ids().front()};
  EXPECT_EQ(broken.shoot(next).value(), unbroken.shoot(next).value());
  const Scene kept = parse_checkpoint(to_checkpoint(broken, scene)).value().scene;
  EXPECT_EQ(kept.style, scene.style);
  EXPECT_EQ(kept.cloth, scene.cloth);
  EXPECT_EQ(kept.pockets, scene.pockets);
}

}  // namespace
}  // namespace carom
