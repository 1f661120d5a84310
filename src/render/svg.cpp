#include "render/svg.hpp"

#include <fmt/format.h>

#include <cmath>
#include <span>
#include <string>

namespace carom {
namespace {

using Write = std::function<void(std::string_view)>;

/// A thousandth of a pixel is finer than anyone will zoom, and keeps the numbers short.
double rounded(double number) { return std::round(number * 1000) / 1000; }

/// `property` is "fill" or "stroke". Opacity stands apart because SVG 1.1 has no colours with alpha.
std::string paint_attributes(std::string_view property, Color color) {
  std::string text = fmt::format(R"({}="#{:02x}{:02x}{:02x}")", property, color.red, color.green, color.blue);
  if (color.alpha < 255) text += fmt::format(R"( {}-opacity="{}")", property, rounded(color.alpha / 255.0));
  return text;
}

bool look_alike(const DrawDisc& a, const DrawDisc& b) { return a.color == b.color; }
bool look_alike(const DrawLine& a, const DrawLine& b) { return a.color == b.color && a.width == b.width; }

std::string look_of(const DrawDisc& disc) { return paint_attributes("fill", disc.color); }
std::string look_of(const DrawLine& line) {
  return fmt::format(R"({} stroke-width="{}")", paint_attributes("stroke", line.color), rounded(line.width));
}

std::string element_of(const DrawDisc& disc) {
  return fmt::format(R"(circle cx="{}" cy="{}" r="{}")", rounded(disc.x), rounded(disc.y), rounded(disc.radius));
}
std::string element_of(const DrawLine& line) {
  return fmt::format(R"(line x1="{}" y1="{}" x2="{}" y2="{}")", rounded(line.x0), rounded(line.y0), rounded(line.x1),
                     rounded(line.y1));
}

/// A run of shapes that look alike shares a group.
template <class Shape>
void write_layer(std::span<const Shape> shapes, const Write& write) {
  while (!shapes.empty()) {
    std::size_t run = 1;
    while (run < shapes.size() && look_alike(shapes[0], shapes[run])) ++run;
    if (run == 1) {
      write(fmt::format("<{} {}/>\n", element_of(shapes[0]), look_of(shapes[0])));
    } else {
      write(fmt::format("<g {}>\n", look_of(shapes[0])));
      for (const Shape& shape : shapes.first(run)) write(fmt::format("<{}/>\n", element_of(shape)));
      write("</g>\n");
    }
    shapes = shapes.subspan(run);
  }
}

}  // namespace

void write_svg(const DrawList& list, const Write& write) {
  write(fmt::format("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} {1}\">\n",
                    list.width, list.height));
  write(fmt::format("<rect width=\"{}\" height=\"{}\" {}/>\n", list.width, list.height,
                    paint_attributes("fill", list.background)));
  write_layer<DrawLine>(list.under, write);
  write_layer<DrawDisc>(list.discs, write);
  write_layer<DrawLine>(list.over, write);
  write("</svg>\n");
}

}  // namespace carom
