#include <string>
#include <utility>

#include "carom/checkpoint.hpp"
#include "carom/files.hpp"
#include "io/algs4_reader.hpp"
#include "io/csv_reader.hpp"
#include "io/json_reader.hpp"
#include "io/text_file.hpp"
#include "io/trajectory_frame.hpp"
#include "io/trajectory_readers.hpp"
#include "scene/text.hpp"

namespace carom {
namespace {

Error within(std::string_view place, const Error& error) {
  return {error.kind, concatenate({place, ": ", error.message})};
}

/// Puts the file's name before any error.
template <class T>
Result<T> parse_file(const std::filesystem::path& path, Result<T> (*parse)(std::string_view)) {
  const Result<std::string> text = read_text_file(path);
  if (!text) return within(path.string(), text.error());
  Result<T> parsed = parse(*text);
  if (!parsed) return within(path.string(), parsed.error());
  return parsed;
}

Result<Scene> load_json(const std::filesystem::path& path) {
  Result<SceneDocument> document = parse_file(path, read_scene_document);
  if (!document) return document.error();
  Scene& scene = document->scene;
  if (const std::optional<std::string>& name = document->discs_file) {
    if (name->empty() || name->find('\0') != std::string::npos) {
      return invalid({path.string(), ": discs: ", in_quotes(*name), " is not the name of a file"});
    }
    Result<Scene> table = parse_file(path.parent_path() / *name, parse_discs_csv);
    if (!table) return within(path.string() + ": discs", table.error());
    scene.discs = std::move(table->discs);
    scene.style.disc_colors = std::move(table->style.disc_colors);
  }
  return std::move(scene);
}

}  // namespace

Result<Scene> load_scene(const std::filesystem::path& path) {
  const std::string extension = lower_case(path.extension().string());
  if (extension == ".json") return load_json(path);
  if (extension == ".csv" || extension == ".tsv") return parse_file(path, parse_discs_csv);
  if (extension == ".txt") return parse_file(path, parse_algs4);
  if (const Result<TrajectoryFormat> format = trajectory_format(path)) {
    return parse_file(path, *format == TrajectoryFormat::xyz ? parse_xyz : parse_dump);
  }
  if (is_checkpoint(path)) return invalid({path.string(), ": is a checkpoint; open it with load_checkpoint"});
  return invalid({path.string(), ": the name must end in .json (a scene), .csv or .tsv (discs), .txt (algs4), ",
                  ".xyz or .dump (a trajectory), or .carom (a checkpoint)"});
}

}  // namespace carom
