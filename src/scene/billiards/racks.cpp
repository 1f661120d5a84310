#include <algorithm>
#include <array>
#include <numbers>
#include <span>

#include "core/base/random.hpp"
#include "core/base/vector_math.hpp"
#include "scene/billiards/tables.hpp"
#include "text/text.hpp"

// Stored scenes name these racks, so the places must not change.
namespace carom {
namespace {

constexpr Color yellow{247, 196, 32};
constexpr Color blue{32, 88, 200};
constexpr Color red{214, 40, 40};
constexpr Color green{22, 140, 78};
constexpr Color black = eight_ball_color;
constexpr std::array pool_colors{yellow, blue, red, Color{112, 56, 168}, Color{246, 124, 28}, green, Color{134, 38, 44},
                                 black};

/// These list the balls' numbers row by row, from the apex.
constexpr std::array<DiscId, 15> eight_ball_order{1, 9, 2, 3, 8, 10, 11, 4, 12, 5, 6, 13, 7, 14, 15};
constexpr std::array<DiscId, 9> nine_ball_order{1, 2, 3, 4, 9, 5, 6, 7, 8};
constexpr std::array<DiscId, 15> red_order{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
constexpr std::array triangle{1, 2, 3, 4, 5};
constexpr std::array diamond{1, 2, 3, 2, 1};

class RackBuilder {
 public:
  RackBuilder(const Table& table, const Rack& rack, Scene& scene)
      : bed_(table.bed),
        radius_(table.equipment.ball_radius),
        mass_(table.equipment.ball_mass),
        rack_(rack),
        scene_(scene) {}

  void pool(std::span<const int> rows, std::span<const DiscId> order) {
    place(0, on_centre_line(0.25), ivory);
    pack(on_centre_line(0.75), rows, order, [](DiscId ball) { return pool_colors[(ball - 1) % 8]; });
  }

  /// The marks are those of a full-size table, in proportion.
  void snooker() {
    const Vec2 brown = on_centre_line(737.0 / 3569);
    const Vec2 half_circle{0, bed_.y * 292 / 1778};
    const Vec2 pink = on_centre_line(0.75);
    place(0, brown - half_circle / 2, ivory);
    pack(pink + Vec2{2 * radius_ + rack_.gap + 0.001, 0}, triangle, red_order, [](DiscId /*ball*/) { return red; });
    place(16, brown - half_circle, yellow);
    place(17, brown + half_circle, green);
    place(18, brown, {128, 78, 36});
    place(19, on_centre_line(0.5), blue);
    place(20, pink, {246, 140, 170});
    place(21, on_centre_line(1 - 324.0 / 3569), black);
  }

  void carom() {
    place(0, on_centre_line(0.25) - Vec2{0, 0.1825}, ivory);
    place(1, on_centre_line(0.25), yellow);
    place(2, on_centre_line(0.75), red);
  }

 private:
  [[nodiscard]] Vec2 on_centre_line(double share) const { return {bed_.x * share, bed_.y / 2}; }

  void place(DiscId ball, Vec2 at, Color color) {
    const std::size_t count = std::max<std::size_t>(scene_.discs.size(), ball + 1);
    scene_.discs.resize(count);
    scene_.style.disc_colors.resize(count);
    scene_.discs[ball] = {.x = at.x, .y = at.y, .radius = radius_, .mass = mass_};
    scene_.style.disc_colors[ball] = color;
  }

  /// Each ball lies anywhere within half a gap of its place in the lattice.
  void pack(Vec2 apex, std::span<const int> rows, std::span<const DiscId> order, Color (*color_of)(DiscId)) {
    Random random(rack_.seed, 0, Random::Use::position);
    const double half_pitch = radius_ + rack_.gap / 2;
    std::size_t next = 0;
    double row = 0;
    for (const int balls : rows) {
      for (int across = 1 - balls; across < balls; across += 2) {
        const Vec2 direction = random.direction();
        const Vec2 shift = direction * (std::sqrt(random.uniform()) * rack_.gap / 2);
        const DiscId ball = order[next++];
        place(ball, apex + Vec2{row * std::numbers::sqrt3, static_cast<double>(across)} * half_pitch + shift,
              color_of(ball));
      }
      ++row;
    }
  }

  Vec2 bed_;
  double radius_;
  double mass_;
  const Rack& rack_;
  Scene& scene_;
};

}  // namespace

Result<void> rack_up(const Table& table, const Rack& rack, Scene& scene) {
  if (!(rack.gap >= 0 && rack.gap <= max_rack_gap)) {
    return invalid({"rack.gap: must be from 0 to ", brief(max_rack_gap), " metres, but is ", brief(rack.gap)});
  }
  RackBuilder builder(table, rack, scene);
  switch (std::ranges::find(game_names, rack.game) - game_names.begin()) {
    case 0: builder.pool(triangle, eight_ball_order); break;
    case 1: builder.pool(diamond, nine_ball_order); break;
    case 2:
      if (table.name != "snooker") return invalid({R"(rack: a snooker rack needs the table "snooker")"});
      builder.snooker();
      break;
    case 3: builder.carom(); break;
    default: return invalid({"rack: unknown game ", in_quotes(rack.game), suggestion(rack.game, game_names)});
  }
  return {};
}

}  // namespace carom
