#include "io/output_file.hpp"

#include <cerrno>
#include <cstdio>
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

}  // namespace

Result<OutputFile> OutputFile::create(const fs::path& target) {
  if (target.empty()) return Error{ErrorKind::invalid_input, "the name of an output file is empty"};
  OutputFile file;
  file.target_ = target;
  file.stream_ = file.open();
  if (file.stream_) return file;
  const int cause = errno;
  return cannot_write(target, cause, os::is_machine_failure(cause) ? ErrorKind::system : ErrorKind::invalid_input);
}

os::Stream OutputFile::open() {
  if (os::Stream direct = os::open_if_direct(target_); direct || errno != 0) return direct;
  std::error_code ignored;
  const fs::file_status old = fs::status(target_, ignored);
  if (exists(old) && !os::may_write(target_)) return nullptr;
  destination_ = follow_links(target_);
  os::Stream stream = os::create_temporary(destination_.parent_path(), target_.extension(), temporary_);
  if (stream && exists(old)) fs::permissions(temporary_, old.permissions() & fs::perms::all, ignored);
  return stream;
}

OutputFile::OutputFile(OutputFile&& other) noexcept { swap(other); }

OutputFile& OutputFile::operator=(OutputFile&& other) noexcept {
  OutputFile(std::move(other)).swap(*this);
  return *this;
}

OutputFile::~OutputFile() {
  stream_.reset();  // Windows removes no file that is open.
  std::error_code ignored;
  if (!temporary_.empty()) fs::remove(temporary_, ignored);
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
  } else if (std::fwrite(bytes.data(), 1, bytes.size(), stream_.get()) != bytes.size()) {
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
  if (failure_ == 0 && !(temporary_.empty() ? std::fflush(stream_.get()) == 0 : os::sync_to_disk(stream_.get()))) {
    failure_ = errno;
  }
  if (std::fclose(stream_.release()) != 0 && failure_ == 0) failure_ = errno;
  return status();
}

Result<void> OutputFile::commit() {
  if (!finish() || temporary_.empty()) return status();
  std::error_code refusal;
  fs::rename(temporary_, destination_, refusal);
  failure_ = refusal.default_error_condition().value();
  if (!refusal) temporary_.clear();
  return status();
}

}  // namespace carom
