#include "view/save_scene.hpp"

#include <cerrno>
#include <system_error>

#include "carom/json.hpp"
#include "io/output_file.hpp"
#include "os/files.hpp"

namespace carom::cli {
namespace {

/// A name is tested by creating the file, so that a file which appears meanwhile is not overwritten either.
Result<std::filesystem::path> claim_new_file(const std::string& stem) {
  for (unsigned number = 1;; ++number) {
    const std::string name = stem + "-" + std::to_string(number) + ".json";
    if (os::open_stream(os::path_of(name), os::Access::create)) return os::path_of(name);
    if (errno != EEXIST) {
      return Error{ErrorKind::system, name + ": cannot write: " + std::generic_category().message(errno)};
    }
  }
}

Result<void> write_whole(const std::filesystem::path& path, const std::string& text) {
  Result<OutputFile> file = OutputFile::create(path);
  if (!file) return file.error();
  file->write(text);
  return file->commit();
}

}  // namespace

Result<std::filesystem::path> save_as_new_file(const Scene& scene, const std::string& stem) {
  const std::string json = to_json(scene);
  Result<std::filesystem::path> path = claim_new_file(stem);
  if (!path) return path;
  const Result<void> written = write_whole(*path, json);
  if (written) return path;
  std::error_code ignored;
  std::filesystem::remove(*path, ignored);
  return written.error();
}

}  // namespace carom::cli
