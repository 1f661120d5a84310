#include "io/csv/csv_writer.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "io/text_row.hpp"
#include "text/text.hpp"

namespace carom {
namespace {

/// `row` is a buffer that is reused from call to call.
void write_row(OutputFile& file, std::string& row, const auto&... cells) {
  row.clear();
  append_row(row, ',', cells...);
  file.write(row);
}

std::string_view name_of(Party party) {
  switch (party) {
    case Party::disc: return "disc";
    case Party::wall: return "wall";
    case Party::segment: return "segment";
    case Party::peg: return "peg";
    case Party::pocket: return "pocket";
    case Party::arc: return "arc";
    case Party::polygon: return "polygon";
  }
  return {};
}

}  // namespace

void write_discs_csv(OutputFile& file, std::span<const DiscId> ids, std::span<const Disc> discs,
                     const std::optional<std::vector<Spin>>& spins, const std::optional<std::vector<double>>& angles) {
  file.write(concatenate({"id,x,y,vx,vy,radius,mass", spins ? ",wx,wy,wz" : "", angles ? ",angle" : "", "\n"}));
  std::string row;
  for (std::size_t i = 0; i < discs.size(); ++i) {
    const Disc& disc = discs[i];
    row.clear();
    append_row(row, ',', ids[i], disc.x, disc.y, disc.vx, disc.vy, disc.radius, disc.mass);
    if (spins) extend_row(row, ',', (*spins)[i].x, (*spins)[i].y, (*spins)[i].z);
    if (angles) extend_row(row, ',', (*angles)[i]);
    file.write(row);
  }
}

void write_links_csv(OutputFile& file, std::span<const DiscId> ids, std::span<const Link> links) {
  std::vector<Link> sorted(links.begin(), links.end());
  std::ranges::sort(sorted, {}, [](const Link& link) { return std::pair(link.a, link.b); });
  file.write("a,b,distance\n");
  std::string row;
  for (const Link& link : sorted) write_row(file, row, ids[link.a], ids[link.b], link.distance);
}

std::string collision_rows(std::span<const Collision> collisions) {
  std::string rows;
  for (const Collision& hit : collisions) {
    append_row(rows, ',', hit.time, hit.a, hit.b, name_of(hit.b_is), hit.point, hit.normal, hit.impulse, hit.a_before,
               hit.a_after, hit.b_before, hit.b_after);
  }
  return rows;
}

}  // namespace carom
