#include "scene/validate.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <vector>

#include "text/text.hpp"

namespace carom {
namespace {

struct Bounds {
  double least;
  double most;
};

constexpr Bounds any_sign{-max_magnitude, max_magnitude};
constexpr Bounds not_negative{0, max_magnitude};
constexpr Bounds positive{1 / max_magnitude, max_magnitude};
constexpr Bounds zero_to_one{0, 1};
constexpr Bounds friction{0, 10};

std::string broken_rule(double value, Bounds bounds) {
  if (!std::isfinite(value)) return "must be a finite number";
  if (bounds.most == 1) return "must be from 0 to 1";
  if (value > bounds.most) return "must be at most " + brief(bounds.most);
  if (bounds.least == 0) return "must not be negative";
  if (bounds.least > 0 && value <= 0) return "must be above 0";
  return "must be at least " + brief(bounds.least);
}

/// Keeps the first fault that it finds.
class Inspector {
 public:
  [[nodiscard]] Result<void> verdict() const {
    if (fault_.empty()) return {};
    return invalid({fault_});
  }

  void check(const Scene& scene) {
    if (scene.box) {
      number("box.width", scene.box->width, positive);
      number("box.height", scene.box->height, positive);
    }
    number("restitution", scene.restitution, zero_to_one);
    number("wall_restitution", scene.wall_restitution.value_or(1), zero_to_one);
    point("gravity", scene.gravity);
    number("rest_speed", scene.rest_speed.value_or(1), positive);
    check(scene.style);
    check_counts(scene);
    each("discs", scene.discs);
    each("fill", scene.fill, scene.box);
    each("segments", scene.segments);
    each("pegs", scene.pegs);
    each("pockets", scene.pockets);
    scene.cloth ? check_on_cloth(scene, *scene.cloth) : check_without_cloth(scene);
  }

  void check(const Disc& disc) {
    circle(disc);
    number("vx", disc.vx, any_sign);
    number("vy", disc.vy, any_sign);
    number("mass", disc.mass, positive);
  }

 private:
  void check(const Segment& segment) {
    point("from", segment.from);
    point("to", segment.to);
  }

  void check(const Peg& peg) { circle(peg); }
  void check(const Pocket& pocket) { circle(pocket); }

  void check_on_cloth(const Scene& scene, const Cloth& cloth) {
    number("cloth.sliding", cloth.sliding, friction);
    number("cloth.rolling", cloth.rolling, friction);
    number("cloth.spinning", cloth.spinning, friction);
    number("cloth.g", cloth.g, positive);
    number("ball_friction", scene.ball_friction, friction);
    number("cushion_friction", scene.cushion_friction, friction);
    number("cushion_height", scene.cushion_height.value_or(1), positive);
    number("cue_mass", scene.cue_mass.value_or(1), positive);
    if (scene.gravity != Vec2{}) fail("gravity", "cannot act along cloth, which is level");
    if (scene.spins.size() > scene.discs.size()) fail("spins", "has more items than discs");
    constexpr std::string_view cannot_roll = "must be above 0 to roll on cloth";
    for (std::size_t i = 0; i < scene.discs.size() && fault_.empty(); ++i) {
      const double radius = scene.discs[i].radius;
      if (radius < positive.least) fail(indexed("discs", i) + ".radius", cannot_roll);
      const Spin spin = i < scene.spins.size() ? scene.spins[i] : Spin{};
      if ((std::abs(spin.x) + std::abs(spin.y) + std::abs(spin.z)) * radius <= max_magnitude) continue;
      fail(indexed("discs", i) + ".spin", "times the radius, must be finite and at most " + brief(max_magnitude));
    }
    for (std::size_t i = 0; i < scene.fill.size(); ++i) {
      if (scene.fill[i].radius.low < positive.least) fail(indexed("fill", i) + ".radius", cannot_roll);
    }
  }

  void check_without_cloth(const Scene& scene) {
    constexpr std::string_view cause = R"(needs "cloth" or a "table")";
    const auto spinning = std::ranges::find_if(scene.spins, [](const Spin& spin) { return spin != Spin{}; });
    if (spinning != scene.spins.end()) fail(indexed("discs", spinning - scene.spins.begin()) + ".spin", cause);
    if (scene.ball_friction != 0) fail("ball_friction", cause);
    if (scene.cushion_friction != 0) fail("cushion_friction", cause);
    if (scene.cushion_height) fail("cushion_height", cause);
    if (!scene.pockets.empty()) fail("pockets", cause);
    if (scene.cue_mass) fail("cue_mass", cause);
    if (scene.strike) fail("strike", cause);
  }

  void check(const Style& style) {
    number("links.distance", style.links.distance, not_negative);
    number("links.opacity", style.links.opacity, zero_to_one);
    number("links.width", style.links.width, not_negative);
    number("arrows", style.arrows, not_negative);
    number("trails", style.trails, not_negative);
    if (style.bed) number("bed", std::min(style.bed->x, style.bed->y), positive);
    if (style.bed) point("bed", *style.bed);
  }

  void check(const Fill& fill, const std::optional<Box>& box) {
    range("radius", fill.radius, not_negative);
    range("mass", fill.mass, positive);
    range("speed", fill.speed, not_negative);
    number("temperature", fill.temperature.value_or(0), not_negative);
    // Leaves room for speeds 100 times the thermal one.
    if (fill.temperature.value_or(0) / fill.mass.low > max_magnitude * max_magnitude / 1e4) {
      fail("temperature", "is so high for this mass that speeds would pass " + brief(max_magnitude));
    }
    if (fill.region) {
      check(*fill.region, box);
    } else if (!box) {
      fail("region", R"(is needed in a scene with no box; add "box", or "region": {"from": [x, y], "to": [x, y]})");
    }
  }

  void check(const Region& region, const std::optional<Box>& box) {
    point("region.from", region.from);
    point("region.to", region.to);
    if (region.to.x - region.from.x < positive.least || region.to.y - region.from.y < positive.least) {
      fail("region", R"("from" must be the lower left corner and "to" the upper right, with room between)");
    }
    if (box && (region.from.x < 0 || region.from.y < 0 || region.to.x > box->width || region.to.y > box->height)) {
      fail("region", concatenate({"must lie inside the box, from (0, 0) to (", brief(box->width), ", ",
                                  brief(box->height), ")"}));
    }
  }

  void check_counts(const Scene& scene) {
    if (const Result<void> room = check_disc_count(scene.discs.size()); !room) fail("discs", room.error().message);
    std::size_t total = scene.discs.size();
    for (std::size_t i = 0; i < scene.fill.size() && fault_.empty(); ++i) {
      total += std::min(scene.fill[i].count, max_discs + 1);
      if (const Result<void> room = check_disc_count(total); !room) {
        fail(indexed("fill", i) + ".count", room.error().message);
      }
    }
  }

  template <class Item>
  void each(std::string_view list, const std::vector<Item>& items, const auto&... context) {
    for (std::size_t i = 0; i < items.size() && fault_.empty(); ++i) {
      check(items[i], context...);
      if (!fault_.empty()) fault_ = concatenate({indexed(list, i), ".", fault_});
    }
  }

  void number(std::string_view place, double value, Bounds bounds) {
    if (value >= bounds.least && value <= bounds.most) return;
    fail(place, concatenate({broken_rule(value, bounds), ", but is ", brief(value)}));
  }

  void circle(const auto& shape) {
    number("x", shape.x, any_sign);
    number("y", shape.y, any_sign);
    number("radius", shape.radius, not_negative);
  }

  void point(std::string_view place, Vec2 value) {
    number(place, value.x, any_sign);
    number(place, value.y, any_sign);
  }

  void range(std::string_view place, Range value, Bounds bounds) {
    number(place, value.low, bounds);
    number(place, value.high, bounds);
    if (value.low > value.high) {
      fail(place, concatenate({"must run from low to high, but is [", brief(value.low), ", ", brief(value.high), "]"}));
    }
  }

  void fail(std::string_view place, std::string_view cause) {
    if (fault_.empty()) fault_ = concatenate({place, ": ", cause});
  }

  std::string fault_;
};

}  // namespace

Result<void> check_disc_count(std::size_t discs) {
  if (discs <= max_discs) return {};
  return invalid({"a scene may have at most ", std::to_string(max_discs), " discs in all"});
}

Result<void> check_fill_count(std::size_t fills) {
  if (fills <= max_fills) return {};
  return invalid({"fill: may have at most ", std::to_string(max_fills), " groups"});
}

Result<void> validate(const Scene& scene) {
  if (Result<void> room = check_fill_count(scene.fill.size()); !room) return room;
  Inspector inspector;
  inspector.check(scene);
  return inspector.verdict();
}

Result<void> validate(const Disc& disc) {
  Inspector inspector;
  inspector.check(disc);
  return inspector.verdict();
}

}  // namespace carom
