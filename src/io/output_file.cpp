#include "io/output_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <string>
#include <system_error>
#include <utility>

namespace carom {
namespace {

namespace fs = std::filesystem;

Error cannot_write(const fs::path& path, int cause, ErrorKind kind) {
  return {kind, path.string() + ": cannot write: " + std::generic_category().message(cause)};
}

/// Unlike `canonical`, this also follows a link to a file that does not exist yet.
fs::path follow_links(fs::path path) {
  std::error_code not_a_link;
  for (;;) {
    const fs::path next = fs::read_symlink(path, not_a_link);
    if (not_a_link) return path;
    path = path.parent_path() / next;
  }
}

bool is_open_as(const struct stat& file, int descriptor) {
  struct stat open_file{};
  return fstat(descriptor, &open_file) == 0 && open_file.st_dev == file.st_dev && open_file.st_ino == file.st_ino;
}

}  // namespace

Result<OutputFile> OutputFile::create(const fs::path& target) {
  if (target.empty()) return Error{ErrorKind::invalid_input, "the name of an output file is empty"};
  OutputFile file;
  file.target_ = target;
  const int descriptor = file.open_descriptor();
  if (descriptor >= 0) file.stream_ = fdopen(descriptor, "wb");
  if (file.stream_ == nullptr) {
    const int cause = errno;
    if (descriptor >= 0) close(descriptor);
    const bool machine = cause == ENOSPC || cause == EDQUOT || cause == EIO || cause == EMFILE || cause == ENOMEM;
    return cannot_write(target, cause, machine ? ErrorKind::system : ErrorKind::invalid_input);
  }
  return file;
}

int OutputFile::open_descriptor() {
  struct stat existing{};
  if (stat(target_.c_str(), &existing) != 0) return errno == ENOENT ? open_temporary() : -1;
  // Sharing the descriptor keeps the order of what is printed, and the appending of `>>`.
  for (const int standard : {STDOUT_FILENO, STDERR_FILENO}) {
    if (is_open_as(existing, standard)) return fcntl(standard, F_DUPFD_CLOEXEC, 0);
  }
  if (!S_ISREG(existing.st_mode)) return open(target_.c_str(), O_WRONLY | O_CLOEXEC);
  if (access(target_.c_str(), W_OK) != 0) return -1;
  const int descriptor = open_temporary();
  if (descriptor >= 0) fchmod(descriptor, existing.st_mode & 0777U);
  return descriptor;
}

int OutputFile::open_temporary() {
  static std::atomic<unsigned> serial{0};
  destination_ = follow_links(target_);
  for (;;) {
    const std::string name = ".carom-" + std::to_string(getpid()) + "-" + std::to_string(serial++);
    const fs::path candidate = destination_.parent_path() / (name + target_.extension().string());
    const int descriptor = open(candidate.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor >= 0) temporary_ = candidate;
    if (descriptor >= 0 || errno != EEXIST) return descriptor;
  }
}

OutputFile::OutputFile(OutputFile&& other) noexcept { swap(other); }

OutputFile& OutputFile::operator=(OutputFile&& other) noexcept {
  OutputFile(std::move(other)).swap(*this);
  return *this;
}

OutputFile::~OutputFile() {
  if (stream_ != nullptr) static_cast<void>(std::fclose(stream_));
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void OutputFile::swap(OutputFile& other) noexcept {
  target_.swap(other.target_);
  destination_.swap(other.destination_);
  temporary_.swap(other.temporary_);
  std::swap(stream_, other.stream_);
  std::swap(failure_, other.failure_);
}

void OutputFile::write(std::string_view bytes) {
  if (failure_ != 0 || bytes.empty()) return;
  if (stream_ == nullptr) {
    failure_ = EBADF;
  } else if (std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) {
    failure_ = errno;
  }
}

Result<void> OutputFile::status() const {
  if (failure_ != 0) return cannot_write(target_, failure_, ErrorKind::system);
  return {};
}

Result<void> OutputFile::finish() {
  if (stream_ == nullptr) return status();
  // Some file systems report a full disk only at fsync; and without it a crash could keep the rename but not the data.
  if (failure_ == 0 && (std::fflush(stream_) != 0 || (!temporary_.empty() && fsync(fileno(stream_)) != 0))) {
    failure_ = errno;
  }
  if (std::fclose(std::exchange(stream_, nullptr)) != 0 && failure_ == 0) failure_ = errno;
  return status();
}

Result<void> OutputFile::commit() {
  if (!finish() || temporary_.empty()) return status();
  if (std::rename(temporary_.c_str(), destination_.c_str()) == 0) {
    temporary_.clear();
  } else {
    failure_ = errno;
  }
  return status();
}

}  // namespace carom
