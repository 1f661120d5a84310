#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

// A call that fails returns null or false, and leaves the cause in errno. Streams are binary, and no other program
// inherits them.
namespace carom::os {

struct StreamCloser {
  void operator()(std::FILE* stream) const { static_cast<void>(std::fclose(stream)); }
};
using Stream = std::unique_ptr<std::FILE, StreamCloser>;

/// Makes a path of text in UTF-8, which a plain conversion would misread on Windows.
[[nodiscard]] inline std::filesystem::path path_of(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

/// Gives a path as UTF-8. On Windows, libc++'s `path::string` uses the local code page, and throws for what that lacks.
[[nodiscard]] inline std::string text_of(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

enum class Access : std::uint8_t {
  read,
  write,   ///< The file must exist, and is not emptied.
  update,  ///< The file must exist, and is open for reading too.
  create,  ///< The file must not exist.
};

[[nodiscard]] Stream open_stream(const std::filesystem::path& path, Access access);
[[nodiscard]] Stream open_standard_input();

/// Creates a hidden file with a new name in the folder, and sets `path` to it.
[[nodiscard]] Stream create_temporary(const std::filesystem::path& folder, const std::filesystem::path& extension,
                                      std::filesystem::path& path);

/// Opens a path that cannot be replaced: a device, a pipe, or what standard output or error already writes to. For an
/// ordinary file, or none, it returns null with errno at 0.
[[nodiscard]] Stream open_if_direct(const std::filesystem::path& path);

[[nodiscard]] bool may_write(const std::filesystem::path& path);
/// Writes the buffer out, and waits until the disk has the data.
[[nodiscard]] bool sync_to_disk(std::FILE* stream);
/// Cuts the file to this length, and goes to its end.
[[nodiscard]] bool cut_to(std::FILE* stream, std::uint64_t length);
/// Renames a file over another. Windows refuses that while a reader has either open, so there it waits up to 10 s.
[[nodiscard]] bool replace(const std::filesystem::path& from, const std::filesystem::path& to);
/// Takes a lock that lasts until the stream is closed and hinders no reader. It is false only if another stream holds
/// the lock, so a file system without locks, as on some clusters, can still be used.
[[nodiscard]] bool claim(std::FILE* stream);
/// Ends the lock now. Closing the stream would not, while a forked process still has a copy of it.
void give_up_claim(std::FILE* stream);
[[nodiscard]] bool is_claimed(const std::filesystem::path& path);
/// Tells whether an errno is the machine's fault, such as a full disk, and not that of the path.
[[nodiscard]] bool is_machine_failure(int cause);

}  // namespace carom::os
