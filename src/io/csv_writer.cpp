#include "io/csv_writer.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <string>
#include <utility>
#include <vector>

namespace carom {
namespace {

void append(std::string& row, std::string_view word) { (row += word) += ','; }

template <class Number>
  requires std::is_arithmetic_v<Number>
void append(std::string& row, Number number) {
  std::array<char, 32> text{};
  row.append(text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr) += ',';
}

void append(std::string& row, Vec2 vector) {
  append(row, vector.x);
  append(row, vector.y);
}

/// `row` only lends its memory.
void write_row(OutputFile& file, std::string& row, const auto&... cells) {
  row.clear();
  (append(row, cells), ...);
  row.back() = '\n';
  file.write(row);
}

std::string_view name_of(Party party) {
  switch (party) {
    case Party::disc: return "disc";
    case Party::wall: return "wall";
    case Party::segment: return "segment";
    case Party::peg: return "peg";
  }
  return {};
}

}  // namespace

void write_discs_csv(OutputFile& file, std::span<const DiscId> ids, std::span<const Disc> discs) {
  file.write("id,x,y,vx,vy,radius,mass\n");
  std::string row;
  for (std::size_t i = 0; i < discs.size(); ++i) {
    const Disc& disc = discs[i];
    write_row(file, row, ids[i], disc.x, disc.y, disc.vx, disc.vy, disc.radius, disc.mass);
  }
}

void write_links_csv(OutputFile& file, std::span<const DiscId> ids, std::span<const Link> links) {
  std::vector<Link> sorted(links.begin(), links.end());
  std::ranges::sort(sorted, {}, [](const Link& link) { return std::pair(link.a, link.b); });
  file.write("a,b,distance\n");
  std::string row;
  for (const Link& link : sorted) write_row(file, row, ids[link.a], ids[link.b], link.distance);
}

void write_collisions_header(OutputFile& file) {
  file.write(
      "time,a,b,b_is,x,y,nx,ny,impulse,a_vx_before,a_vy_before,a_vx_after,a_vy_after,"
      "b_vx_before,b_vy_before,b_vx_after,b_vy_after\n");
}

void write_collision_rows(OutputFile& file, std::span<const Collision> collisions) {
  std::string row;
  for (const Collision& hit : collisions) {
    write_row(file, row, hit.time, hit.a, hit.b, name_of(hit.b_is), hit.point, hit.normal, hit.impulse, hit.a_before,
              hit.a_after, hit.b_before, hit.b_after);
  }
}

}  // namespace carom
