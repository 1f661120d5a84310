#include <string>
#include <utility>

#include "carom/checkpoint.hpp"
#include "carom/files.hpp"
#include "io/algs4_reader.hpp"
#include "io/csv/csv_reader.hpp"
#include "io/json/discs_file.hpp"
#include "io/json/json_scene.hpp"
#include "io/text_file.hpp"
#include "io/trajectory/trajectory_frame.hpp"
#include "io/trajectory/trajectory_readers.hpp"
#include "text/text.hpp"

namespace carom {
namespace {

Error within(std::string_view place, const Error& error) {
  return {error.kind, concatenate({place, ": ", error.message})};
}

/// Puts the file's name before any error.
template <class Parse>
auto parse_file(const std::filesystem::path& path, Parse parse) -> decltype(parse("")) {
  const Result<std::string> text = read_text_file(path);
  if (!text) return within(path.string(), text.error());
  auto parsed = parse(*text);
  if (!parsed) return within(path.string(), parsed.error());
  return parsed;
}

Result<Scene> load_csv(const std::filesystem::path& path, const Disc& usual) {
  return parse_file(path, [&](std::string_view text) { return parse_discs_csv(text, usual); });
}

Result<Scene> load_json(const std::filesystem::path& path) {
  Result<SceneDocument> document = parse_file(path, read_scene_document);
  if (!document) return document.error();
  Result<Scene> scene = with_discs_file(std::move(*document), path.parent_path());
  return scene ? std::move(scene) : within(path.string(), scene.error());
}

}  // namespace

Result<Scene> with_discs_file(SceneDocument document, const std::filesystem::path& folder) {
  Scene& scene = document.scene;
  if (const std::optional<std::string>& name = document.discs_file) {
    if (name->empty() || name->find('\0') != std::string::npos) {
      return invalid({"discs: ", in_quotes(*name), " is not the name of a file"});
    }
    Result<Scene> table = load_csv(folder / *name, usual_disc(document));
    if (!table) return within("discs", table.error());
    scene.discs = std::move(table->discs);
    scene.spins = std::move(table->spins);
    scene.style.disc_colors = std::move(table->style.disc_colors);
    if (const Result<void> placed = check_balls_on_table(document); !placed) return placed.error();
  }
  return std::move(scene);
}

Result<Scene> load_scene(const std::filesystem::path& path) {
  const std::string extension = lower_case(path.extension().string());
  if (extension == ".json") return load_json(path);
  if (extension == ".csv" || extension == ".tsv") return load_csv(path, {});
  if (extension == ".txt") return parse_file(path, parse_algs4);
  if (const Result<TrajectoryFormat> format = trajectory_format(path)) {
    return parse_file(path, *format == TrajectoryFormat::xyz ? parse_xyz : parse_dump);
  }
  if (is_checkpoint(path)) return invalid({path.string(), ": is a checkpoint; open it with load_checkpoint"});
  return invalid({path.string(), ": the name must end in .json (a scene), .csv or .tsv (discs), .txt (algs4), ",
                  ".xyz or .dump (a trajectory), or .carom (a checkpoint)"});
}

}  // namespace carom
