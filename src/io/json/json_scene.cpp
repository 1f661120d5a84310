#include "io/json/json_scene.hpp"

#include <algorithm>
#include <utility>

#include "carom/json.hpp"
#include "core/base/vector_math.hpp"
#include "io/json/json_keys.hpp"
#include "scene/billiards/tables.hpp"
#include "text/text.hpp"

namespace carom {
namespace {

Result<void> read_into(SceneDocument& document, std::string_view json) {
  const Disc usual = usual_disc(document);
  return keys::read_object(json, keys::document_type, &document, [&](const keys::Type& type, void* item) {
    if (&type == &keys::disc_type) *static_cast<Disc*>(item) = usual;
  });
}

/// A table supplies the defaults and the first items of the lists, wherever the text names it. So the text is read a
/// second time, over the table's scene.
Result<void> read_over_table(SceneDocument& document, std::string_view json) {
  Result<Scene> table = table_scene(*document.table, document.rack);
  if (!table) return table.error();
  if (document.rack && (document.discs_file || !document.scene.discs.empty())) {
    return invalid({R"(rack: give "rack" or "discs", not both)"});
  }
  document.scene = std::move(*table);
  const Result<void> read = read_into(document, json);
  return read ? check_balls_on_table(document) : read;
}

}  // namespace

Result<SceneDocument> read_scene_document(std::string_view json) {
  SceneDocument document;
  Result<void> outcome = read_into(document, json);
  if (outcome && document.table) outcome = read_over_table(document, json);
  if (!outcome) return outcome.error();
  if (document.rack && !document.table) return invalid({R"(rack: needs a "table", such as "pool-9ft")"});
  return document;
}

Disc usual_disc(const SceneDocument& document) {
  if (!document.table) return {};
  const Equipment equipment = table_named(*document.table)->equipment;
  return {.radius = equipment.ball_radius, .mass = equipment.ball_mass};
}

Result<void> check_balls_on_table(const SceneDocument& document) {
  if (!document.table || document.rack) return {};
  const Vec2 bed = table_named(*document.table)->bed;
  const Scene& scene = document.scene;
  for (std::size_t i = 0; i < scene.discs.size(); ++i) {
    const Disc& ball = scene.discs[i];
    if (ball.x >= 0 && ball.y >= 0 && ball.x <= bed.x && ball.y <= bed.y) continue;
    const auto is_in_mouth = [&](const Pocket& pocket) {
      return norm({ball.x - pocket.x, ball.y - pocket.y}) < 2 * pocket.radius;
    };
    if (std::ranges::any_of(scene.pockets, is_in_mouth)) continue;
    return invalid({indexed("discs", i), ": (", brief(ball.x), ", ", brief(ball.y),
                    ") is off the table, whose bed runs from (0, 0) to (", brief(bed.x), ", ", brief(bed.y),
                    ") metres"});
  }
  return {};
}

Result<Scene> parse_scene(std::string_view json) {
  Result<SceneDocument> document = read_scene_document(json);
  if (!document) return document.error();
  if (document->discs_file) {
    return invalid({"discs: must be a list here; only a scene read from a file can name a CSV file"});
  }
  return std::move(document->scene);
}

std::string to_json(const Scene& scene) { return keys::write_object(keys::scene_type, &scene); }

}  // namespace carom
