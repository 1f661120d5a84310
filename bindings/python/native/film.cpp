#include <filesystem>

#include "media/clip_encoder.hpp"
#include "render/draw_list_builder.hpp"
#include "render/threaded_raster.hpp"
#include "support.hpp"

namespace carom::python {
namespace {

using Corners = std::tuple<double, double, double, double>;

/// A clip that is being written. Dropping it before `close` leaves any older file as it was.
class Film {
 public:
  Film(const std::filesystem::path& path, const Session& session, const Corners& view, const ClipFormat& format,
       bool as_gif, std::optional<double> trails)
      : file_(checked(OutputFile::create(path))),
        encoder_(file_),
        builder_(session.scene),
        own_trails_(trails.has_value()),
        pixels_(std::size_t{4} * format.width * format.height) {
    const auto [left, bottom, right, top] = view;
    camera_ = Camera::fit({{left, bottom}, {right, top}}, format.width, format.height);
    builder_.style().background.alpha = 255;  // Neither MP4 nor GIF can hold a translucent edge.
    if (trails) builder_.style().trails = *trails;
    ClipFormat whole = format;
    if (as_gif) whole.palette = gif_palette(session.scene, builder_.build(session.world, camera_));
    checked(encoder_.start(whole));
  }

  void write(const Session& session) {
    if (!own_trails_) builder_.trails() = session.past.trails();
    rasterize_threaded(builder_.build(session.world, camera_), pixels_);
    checked(encoder_.add_frame(pixels_));
  }

  void close() {
    checked(encoder_.finish());
    checked(file_.commit());
  }

 private:
  OutputFile file_;
  ClipEncoder encoder_;
  DrawListBuilder builder_;
  bool own_trails_;  ///< The trails join the film's own frames, and not the world's memory of its past.
  Camera camera_;
  std::vector<std::uint8_t> pixels_;
};

/// Lets Python discard a film at once, even while other objects still refer to it.
struct OpenFilm {
  OpenFilm(const std::filesystem::path& path, const Session& session, const Corners& view, int width, int height,
           double fps, bool as_gif, std::optional<double> trails)
      : film(std::in_place, path, session, view, ClipFormat{width, height, fps}, as_gif, trails) {}
  std::optional<Film> film;
};

}  // namespace

void bind_film(nb::module_& module) {
  nb::class_<OpenFilm>(module, "Film")
      .def(nb::init<const std::filesystem::path&, const Session&, const Corners&, int, int, double, bool,
                    std::optional<double>>(),
           nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg().none())
      .def(
          "write", [](OpenFilm& open, const Session& s) { open.film.value().write(s); }, WithoutGil())
      .def(
          "close", [](OpenFilm& open) { open.film.value().close(); }, WithoutGil())
      .def("discard", [](OpenFilm& open) { open.film.reset(); });
}

}  // namespace carom::python
