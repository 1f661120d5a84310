// Checkpoints on disk. The WebAssembly module has no files, and leaves this out.
#include <cerrno>
#include <cstdio>
#include <system_error>

#include "carom/checkpoint.hpp"
#include "io/checkpoint/checkpoint_parts.hpp"
#include "io/output_file.hpp"
#include "io/text_file.hpp"
#include "os/files.hpp"

namespace carom {

Result<std::string> read_checkpoint_bytes(const std::filesystem::path& path) {
  std::error_code failure;
  const std::uintmax_t size = file_size(path, failure);
  if (failure) return invalid({"cannot read: ", failure.message()});
  if (size > 2 * max_file_bytes) return invalid({"is larger than any checkpoint"});
  // The file is read to its end, since a run may have put one of another size in its place.
  const os::Stream file = os::open_stream(path, os::Access::read);
  if (file) {
    std::string bytes;
    bytes.reserve(size);
    std::string block(std::size_t{1} << 16U, '\0');
    while (std::feof(file.get()) == 0 && std::ferror(file.get()) == 0)
      bytes.append(block, 0, std::fread(block.data(), 1, block.size(), file.get()));
    if (std::ferror(file.get()) == 0) return bytes;
  }
  return invalid({"cannot read: ", std::generic_category().message(errno)});
}

Result<void> save_checkpoint(const std::filesystem::path& path, const World& world, const Scene& scene) {
  Result<OutputFile> file = OutputFile::create(path);
  if (!file) return file.error();
  file->write(to_checkpoint(world, scene));
  return file->commit();
}

Result<Checkpoint> load_checkpoint(const std::filesystem::path& path) {
  const Result<std::string> bytes = read_checkpoint_bytes(path);
  Result<Checkpoint> checkpoint = bytes ? parse_checkpoint(*bytes) : bytes.error();
  if (checkpoint) return checkpoint;
  return invalid({os::text_of(path), ": ", checkpoint.error().message});
}

bool is_checkpoint(const std::filesystem::path& path) {
  if (lower_case(os::text_of(path.extension())) == ".carom") return true;
  std::error_code ignored;
  if (!is_regular_file(path, ignored)) return false;  // A look into a pipe would take its first bytes.
  std::string start(checkpoint_signature.size(), '\0');
  const os::Stream file = os::open_stream(path, os::Access::read);
  return file && std::fread(start.data(), 1, start.size(), file.get()) == start.size() && start == checkpoint_signature;
}

}  // namespace carom
