#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "carom/json.hpp"
#include "io/json/json_text.hpp"
#include "scene/color.hpp"
#include "text/text.hpp"

namespace carom {
namespace {

std::string json_of(double number) { return json_number(number); }
std::string json_of(bool truth) { return truth ? "true" : "false"; }
std::string json_of(std::uint64_t whole) { return std::to_string(whole); }
std::string json_of(const std::string& text) { return json_string(text); }
std::string json_of(Color color) { return concatenate({"\"", format_color(color), "\""}); }
std::string json_of(Boundary boundary) { return boundary == Boundary::wall ? R"("wall")" : R"("periodic")"; }
std::string json_of(Arrange arrange) { return arrange == Arrange::random ? R"("random")" : R"("lattice")"; }

std::string json_pair(const auto& first, const auto& second) {
  return concatenate({"[", json_of(first), ", ", json_of(second), "]"});
}

std::string json_of(Vec2 vector) { return json_pair(vector.x, vector.y); }

std::string json_of(const Spin& spin) {
  return concatenate({"[", json_of(spin.x), ", ", json_of(spin.y), ", ", json_of(spin.z), "]"});
}

std::string json_of(Range range) {
  return range.low == range.high ? json_of(range.low) : json_pair(range.low, range.high);
}

std::string json_of(const Paint& paint) {
  if (paint.by_speed) return R"("speed")";
  if (paint.palette.size() == 1) return json_of(paint.palette.front());
  std::string list = "[";
  for (const Color color : paint.palette) (list += list.size() > 1 ? ", " : "") += json_of(color);
  return list + "]";
}

/// Writes an object's members on one line, or one to a line.
class Members {
 public:
  enum class Layout : std::uint8_t { one_line, line_each };
  explicit Members(Layout layout = Layout::one_line) : lines_(layout == Layout::line_each) {}

  Members& raw(std::string_view key, std::string_view json) {
    if (text_.size() > 1) text_ += lines_ ? "," : ", ";
    text_ += concatenate({lines_ ? "\n  \"" : "\"", key, "\": ", json});
    return *this;
  }

  Members& add(std::string_view key, const auto& value) { return raw(key, json_of(value)); }

  /// Leaves out a default. Comparing the text keeps the sign of a zero.
  template <class T>
  Members& add(std::string_view key, const T& value, const T& default_value) {
    const std::string json = json_of(value);
    return json == json_of(default_value) ? *this : raw(key, json);
  }

  /// A list with one item to a line, left out if empty.
  void list(std::string_view key, std::size_t size, const auto& json_of_item) {
    if (size == 0) return;
    raw(key, "[");
    for (std::size_t i = 0; i < size; ++i) (text_ += i == 0 ? "\n    " : ",\n    ") += json_of_item(i);
    text_ += "\n  ]";
  }

  [[nodiscard]] std::string close() { return std::move(text_ += lines_ ? "\n}\n" : "}"); }

 private:
  std::string text_ = "{";
  bool lines_;
};

std::string ends_json(Vec2 from, Vec2 to) { return Members().add("from", from).add("to", to).close(); }

std::string box_json(const Box& box) {
  Members members;
  members.add("width", box.width).add("height", box.height);
  if (box.x_boundary != box.y_boundary)
    return members.raw("boundary", json_pair(box.x_boundary, box.y_boundary)).close();
  return members.add("boundary", box.x_boundary, Boundary::wall).close();
}

std::string disc_json(const Scene& scene, std::size_t index) {
  const Disc& disc = scene.discs[index];
  Members members;
  members.add("x", disc.x).add("y", disc.y).add("vx", disc.vx).add("vy", disc.vy);
  members.add("radius", disc.radius).add("mass", disc.mass);
  if (index < scene.spins.size()) members.add("spin", scene.spins[index], Spin{});
  if (index < scene.style.disc_colors.size()) {
    if (const std::optional<Color> color = scene.style.disc_colors[index]) members.add("color", *color);
  }
  return members.close();
}

std::string fill_json(const Fill& fill) {
  const Fill defaults;
  Members members;
  members.add("count", std::uint64_t{fill.count}).add("radius", fill.radius).add("mass", fill.mass, defaults.mass);
  if (fill.temperature) {
    members.add("temperature", *fill.temperature);
  } else {
    members.add("speed", fill.speed, defaults.speed);
  }
  if (fill.arrange != defaults.arrange) members.add("arrange", fill.arrange);
  if (fill.region) members.raw("region", ends_json(fill.region->from, fill.region->to));
  return members.add("seed", fill.seed).add("color", fill.color, defaults.color).close();
}

std::string circle_json(const auto& circle) {
  return Members().add("x", circle.x).add("y", circle.y).add("radius", circle.radius).close();
}

void add_cloth(const Scene& scene, Members& root) {
  if (const std::optional<Cloth>& cloth = scene.cloth) {
    Members members;
    members.add("sliding", cloth->sliding).add("rolling", cloth->rolling).add("spinning", cloth->spinning);
    root.raw("cloth", members.add("g", cloth->g).close());
  }
  root.add("ball_friction", scene.ball_friction, 0.0).add("cushion_friction", scene.cushion_friction, 0.0);
  if (scene.cushion_height) root.add("cushion_height", *scene.cushion_height);
  if (scene.cue_mass) root.add("cue_mass", *scene.cue_mass);
  if (const std::optional<Strike>& strike = scene.strike) {
    Members members;
    members.add("speed", strike->speed).add("aim", strike->aim).add("tip", strike->tip, Vec2{});
    root.raw("strike", members.add("ball", std::uint64_t{strike->ball}, std::uint64_t{0}).close());
  }
}

std::string links_json(const LinkStyle& links) {
  const LinkStyle defaults;
  Members members;
  members.add("distance", links.distance).add("color", links.color, defaults.color);
  members.add("opacity", links.opacity, defaults.opacity).add("width", links.width, defaults.width);
  return members.add("fade", links.fade, defaults.fade).close();
}

}  // namespace

std::string to_json(const Scene& scene) {
  const Scene defaults;
  Members root(Members::Layout::line_each);
  root.add("description", scene.description, defaults.description);
  if (scene.box) root.raw("box", box_json(*scene.box));
  root.add("restitution", scene.restitution, defaults.restitution);
  if (scene.wall_restitution) root.add("wall_restitution", *scene.wall_restitution);
  root.add("gravity", scene.gravity, defaults.gravity);
  if (scene.rest_speed) root.add("rest_speed", *scene.rest_speed);
  root.add("allow_overlap", scene.allow_overlap, defaults.allow_overlap);
  add_cloth(scene, root);

  const Style& style = scene.style;
  root.add("background", style.background, defaults.style.background);
  root.add("color", style.color, defaults.style.color);
  root.add("obstacle_color", style.obstacle_color, defaults.style.obstacle_color);
  if (style.links != defaults.style.links) root.raw("links", links_json(style.links));
  root.add("arrows", style.arrows, defaults.style.arrows);
  root.add("trails", style.trails, defaults.style.trails);
  if (style.bed) root.add("bed", *style.bed);

  root.list("segments", scene.segments.size(),
            [&](std::size_t i) { return ends_json(scene.segments[i].from, scene.segments[i].to); });
  root.list("pegs", scene.pegs.size(), [&](std::size_t i) { return circle_json(scene.pegs[i]); });
  root.list("pockets", scene.pockets.size(), [&](std::size_t i) { return circle_json(scene.pockets[i]); });
  root.list("discs", scene.discs.size(), [&](std::size_t i) { return disc_json(scene, i); });
  root.list("fill", scene.fill.size(), [&](std::size_t i) { return fill_json(scene.fill[i]); });
  return root.close();
}

}  // namespace carom
