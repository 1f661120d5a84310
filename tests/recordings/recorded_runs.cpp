#include "recordings/recorded_runs.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <random>
#include <sstream>
#include <tuple>

#include "carom/carom.hpp"

namespace carom::test {
namespace {

enum class Motion : std::uint8_t { flight, gravity, cloth };

/// Random numbers from integer and basic arithmetic alone, so that every platform draws the same scenes.
class Draws {
 public:
  explicit Draws(unsigned seed) : bits_(seed) {}

  double between(double low, double high) { return low + (high - low) * static_cast<double>(bits_() >> 11) * 0x1p-53; }
  unsigned below(std::size_t count) { return static_cast<unsigned>(bits_() % count); }
  bool one_in(unsigned count) { return below(count) == 0; }

 private:
  std::mt19937_64 bits_;
};

/// FNV-1a.
class Digest {
 public:
  void add(std::string_view bytes) {
    for (const char byte : bytes) value_ = (value_ ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  }
  void add(std::uint64_t word) {
    const auto bytes = std::bit_cast<std::array<char, sizeof word>>(word);
    add({bytes.data(), bytes.size()});
  }
  void add_numbers(std::initializer_list<double> numbers) {
    for (const double number : numbers) add(std::bit_cast<std::uint64_t>(number));
  }
  [[nodiscard]] std::uint64_t value() const { return value_ >> 24; }

 private:
  std::uint64_t value_ = 0xcbf29ce484222325;
};

Disc draw_disc(Draws& draws, const Scene& scene) {
  const Box box = scene.box.value_or(Box{10, 10});
  const double speed = draws.one_in(8) ? 0 : draws.between(0.3, 6);
  const bool point = !scene.cloth && draws.one_in(12);
  const double radius = point ? 0 : (draws.one_in(6) ? draws.between(0.02, 2) : draws.between(0.2, 0.5));
  return {draws.between(0, box.width),
          draws.between(0, box.height),
          speed * draws.between(-1, 1),
          speed * draws.between(-1, 1),
          radius,
          draws.between(0.2, 8)};
}

void draw_obstacles(Draws& draws, Scene& scene, bool round_numbers) {
  const auto coordinate = [&] { return round_numbers ? draws.below(11) : draws.between(-1, 11); };
  for (unsigned count = draws.below(5); count > 0; --count) {
    const bool joined = !scene.segments.empty() && draws.one_in(2);
    const Vec2 from = joined ? scene.segments.back().to : Vec2{coordinate(), coordinate()};
    scene.segments.push_back({from, {coordinate(), coordinate()}});
  }
  for (unsigned count = draws.below(5); count > 0; --count) {
    scene.pegs.push_back({coordinate(), coordinate(), round_numbers ? 0.5 * draws.below(2) : draws.between(0.02, 1)});
  }
}

void draw_cloth(Draws& draws, Scene& scene) {
  scene.cloth = Cloth{draws.between(0.02, 0.4), draws.between(0, 0.04), draws.between(0.002, 0.2)};
  scene.ball_friction = draws.one_in(3) ? 0 : draws.between(0.02, 1);
  scene.cushion_friction = draws.one_in(3) ? 0 : draws.between(0.02, 1);
  if (draws.one_in(2)) scene.cushion_height = draws.between(0.2, 0.6);
  for (unsigned count = draws.below(3); count > 0; --count) {
    scene.pockets.push_back({draws.between(0, 10), draws.between(0, 10), draws.between(0.1, 1)});
  }
}

Scene draw_scene(Draws& draws, Motion motion) {
  Scene scene;
  const bool round_numbers = draws.one_in(4);
  const auto side = [&] { return round_numbers ? 4 + draws.below(7) : draws.between(2, 12); };
  const auto boundary = [&] { return draws.one_in(2) ? Boundary::wall : Boundary::periodic; };
  if (!draws.one_in(5)) scene.box = Box{side(), side(), boundary(), boundary()};
  if (draws.one_in(2)) draw_obstacles(draws, scene, round_numbers);
  if (draws.one_in(2)) scene.restitution = draws.one_in(2) ? draws.below(11) / 10.0 : draws.between(0.8, 1);
  if (draws.one_in(6)) scene.wall_restitution = draws.below(11) / 10.0;
  if (draws.one_in(10)) scene.rest_speed = draws.between(0.001, 0.1);
  if (motion == Motion::gravity) scene.gravity = {draws.one_in(4) ? draws.between(-5, 5) : 0, -draws.between(1, 15)};
  if (motion == Motion::cloth) draw_cloth(draws, scene);

  World trial = World::create(scene).value();
  for (unsigned tries = 1 + draws.below(motion == Motion::flight ? 80 : 25); tries > 0; --tries) {
    Disc disc = draw_disc(draws, scene);
    if (round_numbers) {
      disc = {std::floor(disc.x) + 0.5, std::floor(disc.y) + 0.5,     draws.below(3) - 1.0,
              draws.below(3) - 1.0,     draws.one_in(3) ? 0.5 : 0.25, 1};
    }
    if (!trial.add(disc)) continue;
    scene.discs.push_back(disc);
    if (scene.cloth) scene.spins.push_back({draws.between(-5, 5), draws.between(-5, 5), draws.between(-5, 5)});
  }
  scene.allow_overlap = draws.one_in(12);
  return scene;
}

void edit(Draws& draws, const Scene& scene, World& world) {
  const Disc disc = draw_disc(draws, scene);
  const DiscId id = world.size() == 0 ? 0 : world.ids()[draws.below(world.size())];
  const Box box = world.box().value_or(Box{});
  switch (draws.below(scene.cloth ? 9 : 7)) {
    case 0: std::ignore = world.add(disc); break;
    case 1: world.remove(id); break;
    case 2: world.move(id, {disc.x, disc.y}); break;
    case 3: world.resize(id, disc.radius); break;
    case 4: world.redirect(id, {disc.vx, disc.vy}); break;
    case 5: world.replace(id, disc); break;
    case 6: world.resize_box(box.width * draws.between(0.95, 1.2), box.height); break;
    case 7: world.set_spin(id, {disc.vx, disc.vy, disc.x}); break;
    default: world.strike({disc.mass, 36 * disc.x, {disc.vx / 20, disc.vy / 20}, id});
  }
}

struct Digests {
  Digest hashes, records, counts, pressures, checkpoints;
  bool pressure_corrected = false;

  void add(World& world, const Scene& scene) {
    hashes.add(world.state_hash());
    for (const Collision& c : world.take_collisions()) {
      for (const std::uint32_t whole : {c.a, c.b, static_cast<std::uint32_t>(c.b_is)}) records.add(whole);
      records.add_numbers({c.time, c.impulse});
      for (const Vec2 v : {c.point, c.normal, c.a_before, c.a_after, c.b_before, c.b_after}) {
        records.add_numbers({v.x, v.y});
      }
    }
    const auto [collisions, obstacle_collisions, approximated, pocketed] = world.counts();
    for (const std::uint64_t count : {collisions, obstacle_collisions, approximated, pocketed}) counts.add(count);
    const bool has_obstacles = !scene.segments.empty() || !scene.pegs.empty();
    if (world.box() && (has_obstacles || !world.pressure())) pressure_corrected = true;
    const Pressure pressure = world.pressure().value_or(Pressure{});
    for (const Estimate estimate : {pressure.virial, pressure.compressibility, pressure.on_walls}) {
      // That release gave zero for what is not known.
      for (const double number : {estimate.value, estimate.error})
        pressures.add_numbers({std::isnan(number) ? 0 : number});
    }
    checkpoints.add(to_checkpoint(world, scene));
  }
};

}  // namespace

RecordedRun recorded_run(unsigned seed) {
  Draws draws(seed);
  const auto motion = static_cast<Motion>(seed % 3);
  const Scene scene = draw_scene(draws, motion);
  World world = World::create(scene).value();
  world.record_collisions(true);
  Digests digests;
  for (int round = 0; round < 6; ++round) {
    if (!world.advance_to(world.time() + draws.between(0, 1.5))) {
      digests.hashes.add("stuck");
      break;
    }
    digests.add(world, scene);
    for (unsigned edits = draws.below(5); edits > 0; --edits) edit(draws, scene, world);
  }
  std::ostringstream line;
  line << seed << ' ' << std::array{"flight", "gravity", "cloth"}[seed % 3] << std::hex;
  for (const Digest& digest :
       {digests.hashes, digests.records, digests.counts, digests.pressures, digests.checkpoints}) {
    line << ' ' << digest.value();
  }
  return {line.str(), digests.pressure_corrected};
}

}  // namespace carom::test
