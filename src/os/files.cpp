#include "os/files.hpp"

#include <atomic>
#include <cerrno>
#include <string>
#include <utility>

#include "os/process.hpp"

namespace carom::os {

Stream create_temporary(const std::filesystem::path& folder, const std::filesystem::path& extension,
                        std::filesystem::path& path) {
  static std::atomic<unsigned> serial{0};
  for (;;) {
    std::filesystem::path candidate =
        folder / (".carom-" + std::to_string(process_id()) + "-" + std::to_string(serial++));
    candidate += extension;
    Stream stream = open_stream(candidate, Access::create);
    if (stream) path = std::move(candidate);
    if (stream || errno != EEXIST) return stream;
  }
}

}  // namespace carom::os
