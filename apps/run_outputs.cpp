#include "run_outputs.hpp"

#include <string_view>
#include <utility>
#include <vector>

#include "carom/links.hpp"
#include "io/csv_writer.hpp"
#include "scene/text.hpp"

namespace carom::cli {
namespace {

/// Where writing to `path` ends up, whether or not there is a file yet.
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
  if (std::filesystem::is_other(a, ignored)) return false;  // A device such as /dev/null can take several.
  return resolved(a) == resolved(b);
}

}  // namespace

Result<RunOutputs> RunOutputs::open(const OutputPaths& paths, const SceneOptions& scene, double link_distance) {
  if (paths.links && link_distance == 0) {
    return in_scene(scene,
                    invalid({"--links needs a distance: add --link-distance D, or links.distance to the scene"}));
  }
  RunOutputs outputs;
  outputs.link_distance_ = link_distance;

  struct Wanted {
    std::string_view option;
    const std::optional<std::filesystem::path>& path;
    std::optional<OutputFile>& file;
  };
  std::vector<std::pair<std::string_view, std::filesystem::path>> taken;
  if (!find_builtin_scene(scene.name)) taken.emplace_back("the scene", scene.name);
  for (const auto& [option, path, file] :
       {Wanted{"--out", paths.discs, outputs.discs_}, Wanted{"--events", paths.events, outputs.events_},
        Wanted{"--links", paths.links, outputs.links_}}) {
    if (!path) continue;
    for (const auto& [user, used] : taken) {
      if (is_same_file(*path, used)) return invalid({path->string(), ": ", option, " names the same file as ", user});
    }
    taken.emplace_back(option, *path);
    Result<OutputFile> created = OutputFile::create(*path);
    if (!created) return created.error();
    file = std::move(*created);
  }
  return outputs;
}

void RunOutputs::start(World& world) {
  if (!events_) return;
  events_->write(collisions_header);
  world.record_collisions(true);
  streaming_ = true;
}

Result<void> RunOutputs::after_slice(World& world) {
  if (!streaming_) return {};
  events_->write(collision_rows(world.take_collisions()));
  return events_->status();
}

Result<void> RunOutputs::commit(const World& world) {
  if (discs_ || links_) {
    const std::vector<DiscId> ids = world.ids();
    const std::vector<Disc> discs = world.discs();
    if (discs_) write_discs_csv(*discs_, ids, discs);
    if (links_) write_links_csv(*links_, ids, LinkFinder().find(discs, link_distance_));
  }
  for (const auto step : {&OutputFile::finish, &OutputFile::commit}) {
    for (std::optional<OutputFile>* file : {&events_, &discs_, &links_}) {
      if (!*file) continue;
      if (Result<void> done = ((**file).*step)(); !done) return done;
    }
  }
  return {};
}

}  // namespace carom::cli
