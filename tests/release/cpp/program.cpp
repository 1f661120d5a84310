// A program written against release 0.1.0, which uses all of its public headers. It must go on compiling, and
// printing expected.txt, without any change.
#include <carom/carom.hpp>
#include <cmath>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace {

using namespace carom;

/// Prints one line. Seventeen digits keep every bit of a double.
void show(const char* label, const auto&... values) {
  std::cout << label << ':' << std::setprecision(17) << std::boolalpha;
  ((std::cout << ' ' << values), ...) << '\n';
}

/// Measurements are compared to eight digits, because their sums may be reordered.
std::string about(double value) {
  std::ostringstream text;
  text << std::setprecision(8) << value;
  return text.str();
}

const char* outcome(const auto& result) {
  if (result) return "accepted";
  switch (result.error().kind) {
    case ErrorKind::invalid_input: return "invalid_input";
    case ErrorKind::overlap: return "overlap";
    case ErrorKind::stuck: return "stuck";
    case ErrorKind::system: return "system";
  }
  return "unknown";
}

void show_state(const char* label, const World& world) {
  const auto [collisions, obstacle_collisions, approximated_collisions, pocketed] = world.counts();
  show(label, world.time(), world.size(), collisions, obstacle_collisions, approximated_collisions, pocketed,
       world.state_hash());
}

void show_collision(const Collision& hit) {
  show("collision", hit.time, hit.a, hit.b, static_cast<int>(hit.b_is), hit.impulse);
  for (const auto& [x, y] : {hit.point, hit.normal, hit.a_before, hit.a_after, hit.b_before, hit.b_after}) {
    show("  vector", x + 0.0, y + 0.0);
  }
}

Scene gas() {
  const Paint two_colors{{Color{255, 0, 0}, Color{0, 0, 255, 128}}, false};
  return {.description = "A mixture",
          .box = Box{24, 20, Boundary::periodic, Boundary::wall},
          .fill = {{.count = 40, .radius = {0.3, 0.5}, .mass = Range(1, 2), .temperature = 1.5, .seed = 7},
                   {6, 0.4, 3, Range{1, 2}, std::nullopt, Arrange::random, Region{{0, 0}, {12, 10}}, 2, two_colors}}};
}

Scene obstacle_course() {
  Scene scene{"Two discs", Box{20, 10}, 0.9, 0.8, Vec2{}, std::nullopt, {{2, 5, 3, 0.25, 0.5, 2}, {.x = 8, .y = 5.5}},
              {}};
  scene.segments = {{{14, 1}, {16, 4}}};
  scene.pegs = {Peg{15, 7, 1.5}};
  scene.allow_overlap = false;
  scene.style = {.background = {1, 2, 3},
                 .obstacle_color = {4, 5, 6},
                 .color = {.by_speed = true},
                 .disc_colors = {Color{7, 8, 9}},
                 .links = LinkStyle{6, Color{}, 0.5, 2, true},
                 .arrows = 0.5,
                 .trails = 1,
                 .bed = std::nullopt};
  return scene;
}

void run_and_read() {
  Result<World> made = World::create(obstacle_course());
  World& world = *made;
  world.record_collisions(true);
  world.advance_to_next_collision(100).value();
  for (const Collision& hit : world.take_collisions()) show_collision(hit);
  made->advance_to(40).value();
  for (const Party party : {Party::disc, Party::wall, Party::segment, Party::peg, Party::pocket}) {
    int count = 0;
    for (const Collision& hit : World(world).take_collisions()) count += hit.b_is == party ? 1 : 0;
    show("party", static_cast<int>(party), count);
  }
  show_state("course", world);

  const auto [width, height, x_boundary, y_boundary] = world.box().value();
  show("box", width, height, x_boundary == Boundary::wall, y_boundary == Boundary::periodic);
  for (const auto& [from, to] : world.segments()) show("segment", from.x, from.y, to.x, to.y);
  for (const auto& [x, y, radius] : world.pegs()) show("peg", x, y, radius);
  for (const auto& [x, y, vx, vy, radius, mass] : world.discs()) show("disc", x, y, vx, vy, radius, mass);
  std::vector<Disc> discs;
  std::vector<DiscId> ids;
  world.read(discs);
  world.read(ids);
  show("read", discs == world.discs(), ids == world.ids(), world.disc(1) == discs[1], world.disc(2).has_value());
}

void edit() {
  World world = World::create(obstacle_course()).value();
  const Result<DiscId> added = world.add({.x = 5, .y = 2, .vx = -1});
  show("add", added.value(), outcome(world.add(Disc{5, 2})), outcome(world.add({.x = 10, .y = 2, .mass = -1})));
  show("move", outcome(world.move(0, {3, 8})), outcome(world.move(0, {15, 7})));
  show("resize", outcome(world.resize(0, 0.75)), outcome(world.resize(9, 1)));
  show("redirect", outcome(world.redirect(1, {-2, 1})));
  show("replace", outcome(world.replace(2, {5, 3, 1, 1, 0.25, 4})));
  show("resize_box", outcome(world.resize_box(22, 11)));
  world.advance_to(5);
  show("remove", outcome(world.remove(1)));
  show("past", outcome(world.advance_to(1)), outcome(world.advance_to_rest()));
  world.advance_to(15);
  show_state("edited", world);

  const auto [kind, message] = World::create({.restitution = 2}).error();
  show("error", kind == ErrorKind::invalid_input, message.starts_with("restitution"));
  try {
    world.remove(99).value();
  } catch (const std::runtime_error&) {
    show("value() throws", true);
  }
  show("limits", max_discs, max_magnitude, max_bins);
}

void measure() {
  World world = World::create(gas()).value();
  world.set_threads(2);
  show("no pressure yet", world.pressure().has_value());
  world.advance_to(5);
  world.restart_averages();
  const World earlier = world;
  const KeepGoing always = [](double /*time*/) { return true; };
  world.advance_to(60, always);
  show_state("gas", world);

  const auto [virial, compressibility, on_walls] = world.pressure().value();
  for (const auto& [value, error] : {virial, compressibility, on_walls}) show("estimate", about(value), about(error));
  const auto [px, py] = world.momentum();
  show("sums", about(world.kinetic_energy()), about(world.temperature()), about(px), about(py));
  show("exact", std::abs(world.energy_drift()) < 1e-12, world.deepest_overlap() < 1e-9);
  for (const double g : radial_distribution(world, 4, 4).value()) show("g", about(g));
  for (const double density : speed_distribution(world, 4, 2).value()) show("speeds", about(density));
  show("moved", about(unwrapped_positions(world)[3].x), about(mean_squared_displacement(earlier, world)));
  show("order", about(psi6(world)), about(local_psi6(world)[0].real()));

  LinkFinder finder;
  show("links", finder.find(world.discs(), 3).size(), finder.find(world.discs(), 3, 5).size());
  LinkFinder moved = std::move(finder);
  for (const auto& [a, b, distance] : moved.find(std::vector<Vec2>{{0, 0}, {9, 9}, {3, 4}}, 6)) {
    show("link", a, b, distance);
  }

  Scene lattice{.box = Box{10, 10}, .fill = {{.count = 16, .speed = 1, .arrange = Arrange::lattice}}};
  show_state("lattice", World::create(lattice).value());
  show("arrange", Fill{}.arrange == Arrange::whichever_fits);
}

void fall() {
  const Scene scene{.box = Box{10, 10}, .gravity = {0, -9.81}, .discs = {{2, 8, 1, 0}, {7, 5, -2, 3}}};
  World world = World::create(scene).value();
  world.advance_to(10);
  show_state("bouncing", world);
}

void show_shot(const Shot& shot) {
  show("shot", shot.time, shot.first_hit.value_or(99), shot.cushions.size(), shot.collisions.size(), shot.ids.size(),
       shot.discs.size(), shot.state_hash);
  for (const auto& [ball, pocket] : shot.pocketed) show("pocketed", ball, pocket);
}

void play_billiards() {
  const Rack rack{"eight-ball", 0.0002, 1097};
  const auto& [game, gap, seed] = rack;
  Scene table = table_scene("pool-9ft", rack).value();
  const auto [sliding, rolling, spinning, g] = table.cloth.value();
  show("table", game, gap, seed, sliding, rolling, spinning, g, table.ball_friction, table.cushion_friction,
       table.cushion_height.value(), table.cue_mass.value_or(0), table.pockets.size(), table.style.bed->x);
  const Strike opening{8, 0, {0, -0.1}, 0};
  const auto [speed, aim, tip, ball] = opening;
  World world = World::create(table).value();
  const auto [x, y, radius] = world.pockets().front();
  show("pocket", x, y, radius);
  world.record_collisions(true);
  show_shot(world.try_shots(std::vector{opening}).value().front());
  show_shot(world.shoot({.speed = speed, .aim = aim, .tip = tip, .ball = ball}).value());
  table.strike = opening;
  world = World::create(table).value();
  world.advance_to_rest([](double /*time*/) { return true; });
  show_state("break", world);

  world = World::create({.discs = {{0, 0, 0, 0, 0.03, 0.17}},
                         .cloth = Cloth{0.2, 0.01, 0.0127, 9.81},
                         .spins = {Spin{0, 10, 0}},
                         .pockets = {Pocket{5, 5, 0.1}}})
              .value();
  show("set_spin", outcome(world.set_spin(0, {1, 2, 3})));
  for (const auto& [wx, wy, wz] : world.spins()) show("spin", wx, wy, wz);
  show("miscue", outcome(world.strike({.speed = 1, .tip = {0.9, 0}})));
  world.strike({.speed = 1, .aim = 30, .tip = {0.2, 0.1}}).value();
  world.advance_to_rest();
  show_state("rolled", world);
  show("no such table", outcome(table_scene("kitchen")));
}

void use_files() {
  const Scene scene = parse_scene(to_json(gas())).value();
  const auto [low, high] = scene.fill[0].radius;
  const auto [from, to] = scene.fill[1].region.value();
  const auto [red, green, blue, alpha] = scene.fill[1].color.palette[1];
  show("json", scene == gas(), low, high, from.x, to.y, +red, +green, +blue, +alpha);
  show("style", parse_scene(to_json(obstacle_course()))->style.links == obstacle_course().style.links);
  show("bad json", outcome(parse_scene(R"({"gravty": [0, 1]})")), outcome(load_scene("missing.json")));

  World world = World::create(scene).value();
  TrajectoryWriter writer = TrajectoryWriter::create("run.xyz").value();
  for (const double time : {1, 2}) {
    world.advance_to(time);
    writer.write(world).value();
  }
  writer.close().value();
  show("last frame", load_scene("run.xyz").value().discs == world.discs());

  save_checkpoint("run.carom", world, scene).value();
  auto [resumed, looks] = load_checkpoint("run.carom").value();
  Checkpoint parsed = parse_checkpoint(to_checkpoint(world)).value();
  show("checkpoint", is_checkpoint("run.carom"), is_checkpoint("run.xyz"), looks.description,
       outcome(parse_checkpoint("junk")));
  for (World* each : {&world, &resumed, &parsed.world}) {
    each->advance_to(10);
    show_state("resumed", *each);
  }
}

}  // namespace

int main() {
  run_and_read();
  edit();
  measure();
  fall();
  play_billiards();
  use_files();
}
