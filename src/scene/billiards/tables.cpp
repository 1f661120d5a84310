#include "scene/billiards/tables.hpp"

#include <algorithm>
#include <array>
#include <numbers>

#include "core/base/vector_math.hpp"
#include "core/motion/cue.hpp"
#include "text/text.hpp"

// Stored scenes name these tables, so their figures must not change. docs/billiards.md has the sources.
namespace carom {
namespace {

constexpr Equipment pool{.ball_radius = 0.028575,
                         .ball_mass = 0.170097,
                         .cue_mass = 0.567,
                         .sliding = 0.2,
                         .cushion_friction = 0.2,
                         .cushion_height = 0.036576,
                         .corner = {0.118, 142, 0.021, 0.037, 0.062},
                         .side = {0.137, 104, 0.008, 0.004, 0.0645}};
constexpr Equipment snooker{.ball_radius = 0.02619375,
                            .ball_mass = 0.140,
                            .cue_mass = 0.478,
                            .sliding = 0.5,
                            .cushion_friction = 0.5,
                            .cushion_height = 0.033528,
                            .corner = {0.086, 135, 0.1, 0.025, 0.048},
                            .side = {0.103, 100, 0.045, 0.012, 0.048}};
constexpr Equipment pocketless{.ball_radius = 0.03075,
                               .ball_mass = 0.210,
                               .cue_mass = 0.567,
                               .sliding = 0.2,
                               .cushion_friction = 0.15,
                               .cushion_height = 0.037};

constexpr std::array tables{Table{"pool-7ft", {1.9812, 0.9906}, pool}, Table{"pool-8ft", {2.2352, 1.1176}, pool},
                            Table{"pool-9ft", {2.54, 1.27}, pool}, Table{"snooker", {3.5445, 1.7465}, snooker},
                            Table{"carom", {2.84, 1.42}, pocketless}};

/// A jaw is the end of a cushion at a pocket.
struct Jaw {
  Vec2 nose_end;
  Segment facing;
  Peg knuckle;
};

/// `along` points from the cushion's middle to this end, and `back` off the table.
Jaw jaw_at(Vec2 tip, Vec2 along, Vec2 back, const PocketCut& cut) {
  const Vec2 turn = core::direction_at(180 - cut.angle);
  const Vec2 facing = along * turn.x + back * turn.y;
  const double tangent = cut.jaw_radius * turn.y / (1 + turn.x);
  const Vec2 nose_end = tip - along * tangent;
  const Vec2 centre = nose_end + back * cut.jaw_radius;
  return {nose_end,
          {tip + facing * tangent, tip + facing * (cushion_width / turn.y)},
          {centre.x, centre.y, cut.jaw_radius}};
}

/// Adds the cushions and pockets, anticlockwise from (0, 0). A pocket precedes each cushion, which is a facing, a nose
/// and a facing.
void build_rails(const Table& table, Scene& scene) {
  const auto [length, width] = table.bed;
  const PocketCut& corner = table.equipment.corner;
  const PocketCut& side = table.equipment.side;
  if (corner.mouth == 0) {
    scene.segments = {
        {{0, 0}, {length, 0}}, {{length, 0}, {length, width}}, {{length, width}, {0, width}}, {{0, width}, {0, 0}}};
    return;
  }
  const std::array<Vec2, 7> posts{
      {{0, 0}, {length / 2, 0}, {length, 0}, {length, width}, {length / 2, width}, {0, width}, {0, 0}}};
  const auto is_side = [](std::size_t post) { return post % 3 == 1; };
  const auto set_back = [&](std::size_t post) {
    return is_side(post) ? side.mouth / 2 : corner.mouth / std::numbers::sqrt2;
  };
  for (std::size_t i = 0; i < 6; ++i) {
    const Vec2 along = (posts[i + 1] - posts[i]) / taxicab(posts[i + 1] - posts[i]);
    const Vec2 back = -turned_left(along);
    const PocketCut& cut = is_side(i) ? side : corner;
    const double depth = cut.shelf + cut.hole_radius;
    const Vec2 hole =
        posts[i] + (is_side(i) ? back * depth : (back - along) * ((depth - cut.mouth / 2) / std::numbers::sqrt2));
    scene.pockets.push_back({hole.x, hole.y, cut.hole_radius});

    const Jaw first = jaw_at(posts[i] + along * set_back(i), -along, back, cut);
    const Jaw last = jaw_at(posts[i + 1] - along * set_back(i + 1), along, back, is_side(i + 1) ? side : corner);
    scene.segments.insert(scene.segments.end(),
                          {{first.facing.to, first.facing.from}, {first.nose_end, last.nose_end}, last.facing});
    scene.pegs.insert(scene.pegs.end(), {first.knuckle, last.knuckle});
  }
}

}  // namespace

constinit const std::array<std::string_view, tables.size()> table_names = [] {
  std::array<std::string_view, tables.size()> names;
  std::ranges::transform(tables, names.begin(), &Table::name);
  return names;
}();

Disc usual_disc(const Scene& scene) {
  for (const Table& table : tables) {
    if (scene.style.bed == table.bed) return {.radius = table.equipment.ball_radius, .mass = table.equipment.ball_mass};
  }
  return {};
}

Result<Table> table_named(std::string_view name) {
  const auto found = std::ranges::find(tables, name, &Table::name);
  if (found != tables.end()) return *found;
  return invalid({"table: unknown value ", in_quotes(name), suggestion(name, table_names)});
}

Result<Scene> table_scene(std::string_view table, const std::optional<Rack>& rack) {
  const Result<Table> found = table_named(table);
  if (!found) return found.error();
  const Equipment& equipment = found->equipment;
  Scene scene{.restitution = 0.95,
              .wall_restitution = 0.85,
              .style = {.bed = found->bed},
              .cloth = Cloth{.sliding = equipment.sliding},
              .ball_friction = 0.05,
              .cushion_friction = equipment.cushion_friction,
              .cushion_height = equipment.cushion_height,
              .cue_mass = equipment.cue_mass};
  build_rails(*found, scene);
  if (const Result<void> racked = rack ? rack_up(*found, *rack, scene) : Result<void>(); !racked) return racked.error();
  return scene;
}

}  // namespace carom
