#include "io/text_file.hpp"

#include <cerrno>
#include <cstdio>
#include <string_view>
#include <system_error>

#include "os/files.hpp"
#include "text/text.hpp"

namespace carom {
namespace {

Error cannot_read() { return invalid({"cannot read: ", std::generic_category().message(errno)}); }

Error too_large() { return invalid({"is larger than the limit of ", std::to_string(max_file_bytes >> 30U), " GiB"}); }

}  // namespace

Result<std::string> read_text_file(const std::filesystem::path& path) {
  const os::Stream file = path == "-" ? os::open_standard_input() : os::open_stream(path, os::Access::read);
  if (!file) return cannot_read();
  std::error_code has_no_size;  // A pipe has no size.
  const std::uintmax_t size = std::filesystem::file_size(path, has_no_size);
  if (!has_no_size && size > max_file_bytes) return too_large();

  std::string text;
  std::string block(std::size_t{1} << 16U, '\0');
  while (std::feof(file.get()) == 0) {
    const std::string_view part(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
    if (std::ferror(file.get()) != 0) return cannot_read();
    if (part.find('\0') != std::string_view::npos) {
      return invalid({"is not UTF-8 text (it may be UTF-16, or a workbook); save it as UTF-8"});
    }
    if (text.size() + part.size() > max_file_bytes) return too_large();
    if (text.empty() && !has_no_size) text.reserve(size);
    text += part;
  }
  if (without_byte_order_mark(text).find_first_not_of(" \t\r\n") == std::string_view::npos)
    return invalid({"is empty"});
  return text;
}

}  // namespace carom
