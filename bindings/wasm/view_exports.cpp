// These exports give `mount` what it needs beyond `World`: a run with a deadline, and pictures.
#include <algorithm>
#include <cmath>
#include <cstring>

#include "host.hpp"
#include "render/raster.hpp"
#include "session.hpp"

namespace carom::wasm {
namespace {

Picture& picture_of(Session& session) {
  if (!session.picture) {
    session.picture.emplace(Picture{DrawListBuilder(session.scene), natural_view(session.world, session.scene.style)});
  }
  return *session.picture;
}

/// Shortens the link distance until at most `most` links are left, and tells whether it is now short of the scene's.
/// It looks again only every so many frames and never lengthens the distance, so the links do not flicker.
bool limit_links(Session& session, Picture& picture, std::size_t most) {
  constexpr int frames_between_checks = 30;
  double& distance = picture.builder.style().links.distance;
  if (most > picture.most_links) {
    distance = session.scene.style.links.distance;
    picture.frames_until_link_check = 0;
  }
  picture.most_links = most;
  if (distance > 0 && picture.frames_until_link_check-- == 0) {
    picture.frames_until_link_check = frames_between_checks;
    const std::vector<Disc> discs = session.world.discs();
    while (session.link_finder.find(discs, distance, most + 1).size() > most) distance *= 0.8;
  }
  return distance < session.scene.style.links.distance;
}

/// Joins a point to the discs within `reach`. The lines are stronger than links, and always fade with their length.
void add_pointer_links(DrawListBuilder& builder, const Pen& pen, Vec2 pointer, double reach, DrawList& list) {
  const LinkStyle& style = builder.style().links;
  for (const Disc& disc : builder.snapshot().discs) {
    const double distance =
        std::sqrt((disc.x - pointer.x) * (disc.x - pointer.x) + (disc.y - pointer.y) * (disc.y - pointer.y));
    if (distance >= reach) continue;
    pen.line(list.under, pointer, {disc.x, disc.y}, style.width * pen.stroke_unit(),
             faded(style.color, std::min(2 * style.opacity, 1.0) * (1 - distance / reach)));
  }
}

/// The argument lists the ids of the discs that the page shows itself.
void hide_listed_discs(DiscColors& colors) {
  const std::string bytes = host::argument();
  for (std::size_t at = 0; at + sizeof(double) <= bytes.size(); at += sizeof(double)) {
    double id = 0;
    std::memcpy(&id, &bytes[at], sizeof id);
    colors.set(static_cast<DiscId>(id), Color{0, 0, 0, 0});
  }
}

template <class Shape>
void append_bytes(std::vector<double>& numbers, const std::vector<Shape>& shapes) {
  numbers.push_back(reinterpret_cast<std::uintptr_t>(shapes.data()));
  numbers.push_back(shapes.size() * sizeof(Shape));
}

}  // namespace

/// Stops short of `time` once the wall clock has run for `milliseconds`.
CAROM_EXPORT("advanceWithin") void advance_within(Session& session, double time, double milliseconds) {
  const double deadline = host::now() + milliseconds;
  host::succeeded(session.world.advance_to(time, [deadline](double) { return host::now() < deadline; }));
}

/// Replies with the left, bottom, right and top of what a picture shows whole.
CAROM_EXPORT("shown") void shown(Session& session) {
  const auto& [from, to] = picture_of(session).shown;
  host::reply({from.x, from.y, to.x, to.y});
}

/// Replies with the address and size in bytes of each layer, and then the background. They last until the next call.
/// Link widths are multiplied by `link_scale`, and the last `hidden_segments` are not drawn. The result tells whether
/// the link distance had to be cut.
CAROM_EXPORT("drawList")
bool draw_list(Session& session, int width, int height, double link_scale, std::size_t most_links,
               std::size_t hidden_segments, double pointer_x, double pointer_y, double pointer_reach) {
  Picture& picture = picture_of(session);
  DrawListBuilder& builder = picture.builder;
  builder.style().links.width = session.scene.style.links.width * link_scale;
  builder.hide_last_segments(hidden_segments);
  hide_listed_discs(builder.colors());
  const bool links_are_cut = limit_links(session, picture, most_links);
  const Camera camera = Camera::fit(picture.shown, width, height);
  DrawList& list = builder.build(session.world, camera);
  if (pointer_reach > 0) add_pointer_links(builder, Pen(camera), {pointer_x, pointer_y}, pointer_reach, list);

  std::vector<double> numbers;
  append_bytes(numbers, list.under);
  append_bytes(numbers, list.discs);
  append_bytes(numbers, list.over);
  const auto [red, green, blue, alpha] = list.background;
  for (const double part : {red, green, blue, alpha}) numbers.push_back(part);
  host::reply(numbers);
  return links_are_cut;
}

/// Draws the last draw list. The pixels last until the next call.
CAROM_EXPORT("rasterize") const std::uint8_t* draw_pixels(Session& session) {
  const DrawList& list = picture_of(session).builder.last_list();
  session.pixels.resize(std::size_t{4} * list.width * list.height);
  rasterize(list, session.pixels);
  return session.pixels.data();
}

}  // namespace carom::wasm
