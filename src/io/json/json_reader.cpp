#include "io/json/json_reader.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>
#include <utility>

#include "carom/json.hpp"
#include "io/json/json_billiards.hpp"
#include "io/json/json_fields.hpp"
#include "io/listed_discs.hpp"
#include "scene/validate.hpp"
#include "text/text.hpp"

namespace carom {
namespace {

void read_boundary(const Field& field, Boundary& boundary) {
  if (const auto word = field.choice({"wall", "periodic"})) boundary = *word == 0 ? Boundary::wall : Boundary::periodic;
}

void read_box(const Field& field, std::optional<Box>& target) {
  if (!field.is_object_of({"width", "height", "boundary"})) return;
  Box& box = target.emplace();
  field["width"].read(box.width);
  field["height"].read(box.height);
  const Field boundary = field["boundary"];
  if (boundary.is(JsonValue::Kind::text)) {
    read_boundary(boundary, box.x_boundary);
    box.y_boundary = box.x_boundary;
  } else if (boundary.expect_pair(R"("wall", "periodic", or a list of one for x and one for y)")) {
    read_boundary(boundary.item(0), box.x_boundary);
    read_boundary(boundary.item(1), box.y_boundary);
  }
}

void read_disc(const Field& field, Scene& scene) {
  if (!field.is_object_of({"x", "y", "vx", "vy", "radius", "mass", "spin", "color"})) return;
  // The defaults wait for the root, which may name a table.
  constexpr double unknown = std::numeric_limits<double>::quiet_NaN();
  Disc disc{.radius = unknown, .mass = unknown};
  std::optional<Color> color;
  field["x"].read(disc.x);
  field["y"].read(disc.y);
  field["vx"].read(disc.vx);
  field["vy"].read(disc.vy);
  field["radius"].read(disc.radius);
  field["mass"].read(disc.mass);
  field["color"].read(color);
  if (const Result<void> added = list_disc(scene, disc, color); !added) field.fail(added.error().message);
  if (!field["spin"].present()) return;
  scene.spins.resize(scene.discs.size());
  read_spin(field["spin"], scene.spins.back());
}

void read_ends(const Field& field, Vec2& from, Vec2& to) {
  if (!field.is_object_of({"from", "to"})) return;
  if (!field["from"].present() || !field["to"].present()) field.fail(R"(needs both "from" and "to")");
  field["from"].read(from);
  field["to"].read(to);
}

void read_fill(const Field& field, Fill& fill) {
  if (!field.is_object_of({"count", "radius", "mass", "speed", "temperature", "arrange", "region", "seed", "color"})) {
    return;
  }
  std::uint64_t count = 0;
  field["count"].read(count);
  // Past the limit either way, and `size_t` has 32 bits in WebAssembly.
  fill.count = static_cast<std::size_t>(std::min<std::uint64_t>(count, max_discs + 1));
  field["radius"].read(fill.radius);
  field["mass"].read(fill.mass);
  field["speed"].read(fill.speed);
  field["temperature"].read(fill.temperature);
  if (field["speed"].present() && fill.temperature) field.fail(R"(give "speed" or "temperature", not both)");
  if (const auto word = field["arrange"].choice({"random", "lattice"})) {
    fill.arrange = *word == 0 ? Arrange::random : Arrange::lattice;
  }
  if (field["region"].present()) {
    Region& region = fill.region.emplace();
    read_ends(field["region"], region.from, region.to);
  }
  field["seed"].read(fill.seed);
  field["color"].read(fill.color);
}

void read_circle(const Field& field, auto& circle) {
  if (!field.is_object_of({"x", "y", "radius"})) return;
  field["x"].read(circle.x);
  field["y"].read(circle.y);
  field["radius"].read(circle.radius);
}

void read_links(const Field& field, LinkStyle& links) {
  if (!field.is_object_of({"distance", "color", "opacity", "width", "fade"})) return;
  field["distance"].read(links.distance);
  field["color"].read(links.color);
  field["opacity"].read(links.opacity);
  field["width"].read(links.width);
  field["fade"].read(links.fade);
}

/// Takes the items of the lists that can be long.
Result<bool> read_item(std::string_view list, const JsonValue& item, Scene& scene) {
  Result<void> outcome;
  if (list == "discs") {
    read_disc(Field(item, list, scene.discs.size(), outcome), scene);
  } else if (list == "fill") {
    const Field field(item, list, scene.fill.size(), outcome);
    if (const Result<void> room = check_fill_count(scene.fill.size() + 1); !room) return room.error();
    read_fill(field, scene.fill.emplace_back());
  } else if (list == "segments") {
    const Field field(item, list, scene.segments.size(), outcome);
    Segment& segment = scene.segments.emplace_back();
    read_ends(field, segment.from, segment.to);
  } else if (list == "pegs") {
    const Field field(item, list, scene.pegs.size(), outcome);
    read_circle(field, scene.pegs.emplace_back());
  } else if (list == "pockets") {
    const Field field(item, list, scene.pockets.size(), outcome);
    read_circle(field, scene.pockets.emplace_back());
  } else {
    return false;
  }
  if (!outcome) return outcome.error();
  return true;
}

void read_root(const Field& root, SceneDocument& document) {
  if (!root.is_object_of({"description",
                          "box",
                          "restitution",
                          "wall_restitution",
                          "gravity",
                          "rest_speed",
                          "discs",
                          "fill",
                          "segments",
                          "pegs",
                          "allow_overlap",
                          "links",
                          "background",
                          "color",
                          "obstacle_color",
                          "arrows",
                          "trails",
                          "table",
                          "rack",
                          "strike",
                          "cloth",
                          "ball_friction",
                          "cushion_friction",
                          "cushion_height",
                          "cue_mass",
                          "pockets",
                          "bed",
                          "$schema"})) {
    return;
  }
  Scene& scene = document.scene;
  read_table(root, document);
  read_cloth(root, scene);
  for (Disc& disc : scene.discs) {
    if (std::isnan(disc.radius)) disc.radius = document.ball.radius;
    if (std::isnan(disc.mass)) disc.mass = document.ball.mass;
  }
  root["description"].read(scene.description);
  read_box(root["box"], scene.box);
  root["restitution"].read(scene.restitution);
  root["wall_restitution"].read(scene.wall_restitution);
  root["rest_speed"].read(scene.rest_speed);
  root["gravity"].read(scene.gravity);
  if (root["discs"].is(JsonValue::Kind::text)) {
    root["discs"].read(document.discs_file);
  } else {
    std::ignore = root["discs"].expect(JsonValue::Kind::list, "a list in square brackets, or the path of a CSV file");
  }
  for (const std::string_view list : {"fill", "segments", "pegs", "pockets"}) {
    std::ignore = root[list].expect(JsonValue::Kind::list, "a list in square brackets");
  }
  root["allow_overlap"].read(scene.allow_overlap);
  read_links(root["links"], scene.style.links);
  root["background"].read(scene.style.background);
  root["color"].read(scene.style.color);
  root["obstacle_color"].read(scene.style.obstacle_color);
  root["arrows"].read(scene.style.arrows);
  root["trails"].read(scene.style.trails);
  root["bed"].read(scene.style.bed);
}

}  // namespace

Result<SceneDocument> read_scene_document(std::string_view json) {
  SceneDocument document;
  const Result<JsonValue> root = read_json(
      json, [&](std::string_view list, const JsonValue& item) { return read_item(list, item, document.scene); });
  if (!root) return root.error();
  Result<void> outcome;
  read_root(Field(*root, outcome), document);
  if (outcome) outcome = check_balls_on_table(document);
  if (!outcome) return outcome.error();
  return document;
}

Result<Scene> parse_scene(std::string_view json) {
  Result<SceneDocument> document = read_scene_document(json);
  if (!document) return document.error();
  if (document->discs_file) {
    return invalid({"discs: must be a list here; only a scene read from a file can name a CSV file"});
  }
  return std::move(document->scene);
}

}  // namespace carom
