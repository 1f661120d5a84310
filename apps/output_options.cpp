#include "output_options.hpp"

#include <string_view>
#include <utility>
#include <vector>

#include "carom/checkpoint.hpp"
#include "io/trajectory/trajectory_frame.hpp"
#include "text/text.hpp"

namespace carom::cli {
namespace {

/// Finds where writing to `path` ends up, whether or not there is a file yet.
std::filesystem::path resolved(std::filesystem::path path) {
  std::error_code ignored;
  // `weakly_canonical` stops short at a link to a missing file. A loop of links has another status.
  while (is_symlink(path, ignored) && status(path, ignored).type() == std::filesystem::file_type::not_found) {
    path = path.parent_path() / read_symlink(path, ignored);
  }
  const std::filesystem::path whole = weakly_canonical(absolute(path, ignored), ignored);
  return whole.empty() ? path : whole;
}

bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b) {
  std::error_code ignored;
  if (std::filesystem::is_other(a, ignored)) return false;  // Several outputs may share a device such as /dev/null.
  return resolved(a) == resolved(b);
}

Result<void> check_distinct(const OutputOptions& options, const SceneOptions& scene) {
  using Named = std::pair<std::string_view, OptionalPath>;
  std::vector<std::pair<std::string_view, std::filesystem::path>> taken;
  // A resumed run may renew the checkpoint that it came from.
  const bool renews =
      options.checkpoint && is_checkpoint(scene.path()) && is_same_file(*options.checkpoint, scene.path());
  if ((!scene.format.empty() || !find_builtin_scene(scene.name)) && !renews)
    taken.emplace_back("the scene", scene.path());
  for (const auto& [option, path] :
       {Named{"--checkpoint", options.checkpoint}, Named{"--out", options.discs}, Named{"--events", options.events},
        Named{"--links", options.links}, Named{"--trajectory", options.trajectory}, Named{"--series", options.series},
        Named{"--rdf", options.rdf}, Named{"--speeds", options.speeds}}) {
    if (!path) continue;
    for (const auto& [user, used] : taken) {
      if (is_same_file(*path, used)) return invalid({path->string(), ": ", option, " names the same file as ", user});
    }
    taken.emplace_back(option, *path);
  }
  return {};
}

}  // namespace

Result<void> check_outputs(const OutputOptions& options, const SceneOptions& scene) {
  if (options.every && !options.wants_samples())
    return invalid({"--every needs --trajectory, --series, --rdf or --speeds"});
  if (options.checkpoint_every && !options.checkpoint) return invalid({"--checkpoint-every needs --checkpoint FILE"});
  if (options.bins.reach && !options.rdf) return invalid({"--reach needs --rdf FILE"});
  if (options.bins.top_speed && !options.speeds) return invalid({"--top-speed needs --speeds FILE"});
  if (options.bins.count && !options.rdf && !options.speeds) return invalid({"--bins needs --rdf or --speeds"});
  if (options.bins.kind && !options.rdf && !options.speeds) return invalid({"--kind needs --rdf or --speeds"});
  if (options.trajectory) {
    if (const Result<TrajectoryFormat> format = trajectory_format(*options.trajectory); !format) return format.error();
  }
  return check_distinct(options, scene);
}

}  // namespace carom::cli
