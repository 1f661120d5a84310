#include "carom/json.hpp"

#include "io/awkward_discs.hpp"
#include "io/full_scene.hpp"
#include "io/json/json_text.hpp"
#include "scene/refusal.hpp"
#include "scene/validate.hpp"

namespace carom {
namespace {

std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  for (std::size_t i = 0; i < times; ++i) all += text;
  return all;
}

TEST(Json, ReadsAndWritesEveryKey) {
  EXPECT_EQ(parse_scene(full_scene_json).value(), full_scene());
  EXPECT_EQ(to_json(full_scene()), full_scene_json);
}

TEST(Json, EveryKeyIsOptional) {
  EXPECT_EQ(parse_scene("\xEF\xBB\xBF{\"$schema\": \"scene.schema.json\"}\r\n").value(), Scene{});
  EXPECT_EQ(parse_scene(R"({"$schema": null})").value(), Scene{});
  EXPECT_EQ(parse_scene(to_json({})).value(), Scene{});
  EXPECT_EQ(parse_scene(R"({"box": {}, "discs": [{}], "fill": [{}], "pegs": [{}], "links": {}})").value(),
            (Scene{.box = Box{}, .discs = {Disc{}}, .fill = {Fill{}}, .pegs = {Peg{}}}));
}

TEST(Json, NumbersReadBackToTheSameBits) {
  EXPECT_TRUE(same_bits(parse_scene(to_json({.discs = awkward_discs()})).value().discs, awkward_discs()));
  EXPECT_TRUE(std::signbit(parse_scene(R"({"gravity": [-0, 0]})").value().gravity.x));
}

TEST(Json, CountsMayBeWrittenAsFloats) {
  EXPECT_EQ(parse_scene(R"({"fill": [{"count": 1e6}]})").value().fill[0].count, 1'000'000U);
  EXPECT_TRUE(refused(validate(parse_scene(R"({"fill": [{"count": 4294967297}]})").value()), "at most 50000000"));
}

TEST(Json, NamesThePlaceAndTheCause) {
  const std::vector<std::pair<std::string_view, std::string_view>> cases{
      {R"({"restitusion": 1})", R"(the scene: unknown key "restitusion"; did you mean "restitution"?)"},
      {R"({"discs": [{}, {"r": 1}]})", R"(discs[1]: unknown key "r"; did you mean "radius"?)"},
      {R"({"box": {"size": 1}})", R"(box: unknown key "size"; expected one of width, height, boundary)"},
      {R"({"discs": [], "discs": []})", R"(the key "discs" is given twice)"},
      {R"({"pegs": [{"x": 1, "x": 2}]})", R"(pegs[0]: the key "x" is given twice)"},
      {R"({"discs": [{"x": "1"}]})", R"(discs[0].x: must be a number, but is the text "1")"},
      {R"({"discs": [[1, 2]]})", "discs[0]: must be an object"},
      {R"({"discs": "a.csv"})", "discs: must be a list here"},
      {R"({"discs": 5})", "discs: must be a list in square brackets, or the path"},
      {R"({"fill": {"count": 1}})", "fill: must be a list"},
      {R"({"fill": [{"count": 2.5}]})", "fill[0].count: must be a whole number, 0 or more, but is 2.5"},
      {R"({"fill": [{"seed": -1}]})", "fill[0].seed: must be a whole number"},
      {R"({"fill": [{"radius": [1, null]}]})", "fill[0].radius[1]: must be a number, but is null"},
      {R"({"fill": [{"speed": 0, "temperature": 1}]})", R"(fill[0]: give "speed" or "temperature", not both)"},
      {R"({"fill": [{"region": {"from": [0, 0]}}]})", R"(fill[0].region: needs both "from" and "to")"},
      {R"({"box": {"boundary": ["wall", "Periodic"]}})", R"(box.boundary[1]: unknown value "Periodic"; did you)"},
      {R"({"gravity": [0, 1, 2]})", "gravity: must be two numbers, [x, y], but is a list of 3"},
      {R"({"color": ["red", "rouge"]})", "color[1]: must be a colour"},
      {R"({"color": 3})", R"(color: must be "speed", a list of colours, or a colour)"},
      {R"({"links": {"fade": 1}})", "links.fade: must be true or false"},
      {"[[1]]", "the scene: must be an object"},
      {"{\r\n  \"é\": 1;\r\n}", "line 2, column 9: not valid JSON"},
      {"{\"gravity\": [0, 1,\n]}", "line 2, column 1: not valid JSON: no comma may follow the last item"},
      {"{ // note\n}", "line 1, column 3: not valid JSON: comments are not allowed"},
      {"{'box': {}}", "straight double quotes"},
      {R"({"arrows": NaN})", "numbers must be finite"},
      {R"({"arrows": 1e999})", "the number is too large"},
      {R"({"discs": [{"x": 1})", "unexpected end of input"},
      {"", "line 1, column 1"},
      {std::string_view("{}\0x", 4), "zero byte"},
  };
  for (const auto& [json, message] : cases) EXPECT_TRUE(refused(parse_scene(json), message));
}

TEST(Json, StopsAtItsLimits) {
  EXPECT_TRUE(refused(parse_scene(R"({"box": )" + repeated("[", 100'000)), R"("box": nested more than 16 levels)"));
  EXPECT_TRUE(refused(parse_scene(R"({"fill": [)" + repeated("{},", max_fills + 1)), "at most 10000 groups"));
  EXPECT_TRUE(refused(parse_scene(R"({"color": [)" + repeated("0,", max_json_values + 1)), "more than 1000000 values"));
}

TEST(Json, ListedDiscsDoNotCountTowardsTheLimitOnValues) {
  const std::string discs = repeated(R"({"x":1,"y":1,"vx":1,"vy":1,"radius":1,"mass":1},)", max_json_values / 5);
  EXPECT_EQ(parse_scene(R"({"discs": [)" + discs + "{}]}").value().discs.size(), max_json_values / 5 + 1);
}

}  // namespace
}  // namespace carom
