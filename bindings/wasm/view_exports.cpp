// These exports give `mount` what it needs beyond `World`: a run with a deadline, and pictures.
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

/// Link widths are multiplied by `link_scale`.
const DrawList& build_list(Session& session, int width, int height, double link_scale) {
  Picture& picture = picture_of(session);
  picture.builder.style().links.width = session.scene.style.links.width * link_scale;
  return picture.builder.build(session.world, Camera::fit(picture.shown, width, height));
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
CAROM_EXPORT("drawList") void draw_list(Session& session, int width, int height, double link_scale) {
  const DrawList& list = build_list(session, width, height, link_scale);
  std::vector<double> numbers;
  append_bytes(numbers, list.under);
  append_bytes(numbers, list.discs);
  append_bytes(numbers, list.over);
  const auto [red, green, blue, alpha] = list.background;
  for (const double part : {red, green, blue, alpha}) numbers.push_back(part);
  host::reply(numbers);
}

/// The pixels last until the next call.
CAROM_EXPORT("rasterize") const std::uint8_t* draw_pixels(Session& session, int width, int height, double link_scale) {
  session.pixels.resize(std::size_t{4} * width * height);
  rasterize(build_list(session, width, height, link_scale), session.pixels);
  return session.pixels.data();
}

}  // namespace carom::wasm
