#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "carom/cloth.hpp"
#include "carom/links.hpp"
#include "carom/records.hpp"
#include "io/output_file.hpp"

// Numbers are the shortest that read back to the same bits. `file.status()` tells whether the writing failed.
namespace carom {

/// Writes a whole table, `id,x,y,vx,vy,radius,mass`. `ids[i]` is the id of `discs[i]`. Spins add `wx,wy,wz`,
/// and angles add `angle`.
void write_discs_csv(OutputFile& file, std::span<const DiscId> ids, std::span<const Disc> discs,
                     const std::optional<std::vector<Spin>>& spins = {},
                     const std::optional<std::vector<double>>& angles = {});

/// Writes a whole table, `a,b,distance`, sorted by a and then b. The links index into `ids`, which ascend.
void write_links_csv(OutputFile& file, std::span<const DiscId> ids, std::span<const Link> links);

/// `b_is` is disc, wall, segment, peg or pocket.
inline constexpr std::string_view collisions_header =
    "time,a,b,b_is,x,y,nx,ny,impulse,a_vx_before,a_vy_before,a_vx_after,a_vy_after,"
    "b_vx_before,b_vy_before,b_vx_after,b_vy_after\n";
[[nodiscard]] std::string collision_rows(std::span<const Collision> collisions);

}  // namespace carom
