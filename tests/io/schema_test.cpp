#include <algorithm>
#include <set>

#include "carom/json.hpp"
#include "io/json/json_text.hpp"
#include "io/scratch_folder.hpp"
#include "scene/color.hpp"

namespace carom {
namespace {

JsonValue scene_schema() {
  const auto keep = [](std::string_view /*list*/, const JsonValue& /*item*/) { return Result<bool>(false); };
  return read_json(contents_of(CAROM_SOURCE_DIR "/schema/scene.schema.json"), keep).value();
}

const JsonValue& member_of(const JsonValue& object, std::string_view key) {
  return object.items.at(std::ranges::find(object.items, key, &JsonValue::key) - object.items.begin());
}

std::set<std::string> keys_in_schema(const JsonValue& definition) {
  std::set<std::string> keys;
  for (const JsonValue& property : member_of(definition, "properties").items) keys.insert(property.key);
  return keys;
}

/// The parser lists the keys that it knows when it meets one that is like none of them.
std::set<std::string> keys_in_parser(std::string scene) {
  scene.replace(scene.find('?'), 1, R"({"0000": 0})");
  const std::string message = parse_scene(scene).error().message + ",";
  std::set<std::string> keys;
  for (std::size_t start = message.find("one of ") + 7; start < message.size();) {
    const std::size_t end = message.find(',', start);
    keys.insert(message.substr(start, end - start));
    start = end + 2;
  }
  return keys;
}

TEST(Schema, HasTheKeysOfTheParser) {
  const JsonValue schema = scene_schema();
  EXPECT_EQ(keys_in_schema(schema), keys_in_parser("?"));
  const std::vector<std::pair<std::string, std::string>> places{
      {"box", R"({"box": ?})"},     {"disc", R"({"discs": [?]})"},
      {"fill", R"({"fill": [?]})"}, {"region", R"({"fill": [{"region": ?}]})"},
      {"peg", R"({"pegs": [?]})"},  {"segment", R"({"segments": [?]})"},
      {"links", R"({"links": ?})"}, {"cloth", R"({"cloth": ?})"},
      {"rack", R"({"rack": ?})"},   {"strike", R"({"strike": ?})"}};
  for (const auto& [name, scene] : places) {
    EXPECT_EQ(keys_in_schema(member_of(member_of(schema, "$defs"), name)), keys_in_parser(scene)) << name;
  }
}

TEST(Schema, NamesColoursThatTheParserKnows) {
  const JsonValue schema = scene_schema();
  const JsonValue& forms = member_of(member_of(member_of(schema, "$defs"), "color"), "anyOf");
  const JsonValue& names = member_of(forms.items.at(1), "enum");
  EXPECT_GE(names.items.size(), 16U);
  for (const JsonValue& name : names.items) EXPECT_TRUE(parse_color(name.text)) << name.text;
}

}  // namespace
}  // namespace carom
