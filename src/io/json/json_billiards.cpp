#include "io/json/json_billiards.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "core/base/vector_math.hpp"
#include "scene/billiards/tables.hpp"
#include "text/text.hpp"

namespace carom {
namespace {

std::optional<Rack> read_rack(const Field& field) {
  if (!field.present()) return std::nullopt;
  Rack rack;
  if (field.is(JsonValue::Kind::text)) {
    field.read(rack.game);
  } else if (field.is_object_of({"game", "gap", "seed"})) {
    if (!field["game"].present()) field.fail(R"(needs a "game", such as "nine-ball")");
    field["game"].read(rack.game);
    field["gap"].read(rack.gap);
    field["seed"].read(rack.seed);
  }
  return rack;
}

void read_strike(const Field& field, std::optional<Strike>& target) {
  if (!field.is_object_of({"speed", "aim", "tip", "ball"})) return;
  Strike& strike = target.emplace();
  std::uint64_t ball = 0;
  if (!field["speed"].present()) field.fail(R"(needs a "speed")");
  field["speed"].read(strike.speed);
  field["aim"].read(strike.aim);
  field["tip"].read(strike.tip);
  field["ball"].read(ball);
  if (ball > std::numeric_limits<DiscId>::max()) field["ball"].fail("is larger than any id");
  strike.ball = static_cast<DiscId>(ball);
}

template <class Item>
void append(std::vector<Item>& items, const std::vector<Item>& more) {
  items.insert(items.end(), more.begin(), more.end());
}

}  // namespace

void read_spin(const Field& field, Spin& spin) {
  if (!field.is(JsonValue::Kind::list) || field.size() != 3) return field.fail("must be three numbers, [wx, wy, wz]");
  field.item(0).read(spin.x);
  field.item(1).read(spin.y);
  field.item(2).read(spin.z);
}

void read_table(const Field& root, SceneDocument& document) {
  const std::optional<Rack> rack = read_rack(root["rack"]);
  if (!root["table"].present()) {
    if (rack) root["rack"].fail(R"(needs a "table", such as "pool-9ft")");
    return;
  }
  std::string name;
  root["table"].read(name);
  Result<Scene> table = table_scene(name, rack);
  if (!table) return root.fail(table.error());
  if (rack && (root["discs"].is(JsonValue::Kind::text) || !document.scene.discs.empty())) {
    return root["rack"].fail(R"(give "rack" or "discs", not both)");
  }

  Scene listed = std::exchange(document.scene, std::move(*table));
  Scene& scene = document.scene;
  append(scene.segments, listed.segments);
  append(scene.pegs, listed.pegs);
  append(scene.pockets, listed.pockets);
  scene.fill = std::move(listed.fill);
  if (rack) return;
  scene.discs = std::move(listed.discs);
  scene.spins = std::move(listed.spins);
  scene.style.disc_colors = std::move(listed.style.disc_colors);
  document.bed = scene.style.bed;
  const Equipment equipment = table_named(name)->equipment;
  document.ball = Disc{.radius = equipment.ball_radius, .mass = equipment.ball_mass};
}

Result<void> check_balls_on_table(const SceneDocument& document) {
  if (!document.bed) return {};
  const Vec2 bed = *document.bed;
  const Scene& scene = document.scene;
  for (std::size_t i = 0; i < scene.discs.size(); ++i) {
    const Disc& ball = scene.discs[i];
    if (ball.x >= 0 && ball.y >= 0 && ball.x <= bed.x && ball.y <= bed.y) continue;
    const auto is_in_mouth = [&](const Pocket& pocket) {
      return norm({ball.x - pocket.x, ball.y - pocket.y}) < 2 * pocket.radius;
    };
    if (std::ranges::any_of(scene.pockets, is_in_mouth)) continue;
    return invalid({"discs[", std::to_string(i), "]: (", brief(ball.x), ", ", brief(ball.y),
                    ") is off the table, whose bed runs from (0, 0) to (", brief(bed.x), ", ", brief(bed.y),
                    ") metres"});
  }
  return {};
}

void read_cloth(const Field& root, Scene& scene) {
  if (const Field field = root["cloth"]; field.is_object_of({"sliding", "rolling", "spinning", "g"})) {
    Cloth& cloth = scene.cloth ? *scene.cloth : scene.cloth.emplace();
    field["sliding"].read(cloth.sliding);
    field["rolling"].read(cloth.rolling);
    field["spinning"].read(cloth.spinning);
    field["g"].read(cloth.g);
  }
  root["ball_friction"].read(scene.ball_friction);
  root["cushion_friction"].read(scene.cushion_friction);
  root["cushion_height"].read(scene.cushion_height);
  root["cue_mass"].read(scene.cue_mass);
  read_strike(root["strike"], scene.strike);
}

}  // namespace carom
