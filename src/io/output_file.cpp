#include "io/output_file.hpp"

#include <cerrno>
#include <cstdio>
#include <string>
#include <system_error>
#include <utility>

namespace carom {
namespace {

namespace fs = std::filesystem;

/// The errno that stands for a file which another run has claimed.
constexpr int claimed_by_another = EWOULDBLOCK;

Error cannot_write(const fs::path& path, int cause, ErrorKind kind) {
  if (cause == claimed_by_another) return {kind, os::text_of(path) + ": another run is still writing it"};
  return {kind, os::text_of(path) + ": cannot write: " + std::generic_category().message(cause)};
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

Result<OutputFile> OutputFile::create(const fs::path& target) { return create(target, false); }
Result<OutputFile> OutputFile::create_growing(const fs::path& target) { return create(target, true); }

Result<OutputFile> OutputFile::create(const fs::path& target, bool grows) {
  if (target.empty()) return Error{ErrorKind::invalid_input, "the name of an output file is empty"};
  OutputFile file;
  file.target_ = target;
  file.grows_ = grows;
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
  if (os::is_claimed(destination_)) {
    errno = claimed_by_another;
    return nullptr;
  }
  os::Stream stream =
      grows_ ? open_partial() : os::create_temporary(destination_.parent_path(), target_.extension(), temporary_);
  if (stream && exists(old)) fs::permissions(temporary_, old.permissions() & fs::perms::all, ignored);
  return stream;
}

/// Every run tries the names in one order, and so meets the claim of any other that has the same target.
os::Stream OutputFile::open_partial() {
  for (unsigned number = 1;; ++number) {
    fs::path path = destination_.parent_path() / destination_.stem();
    path += number == 1 ? ".partial" : ".partial-" + std::to_string(number);
    path += target_.extension();
    os::Stream stream = os::open_stream(path, os::Access::create);
    if (!stream && errno != EEXIST) return nullptr;
    if (stream) temporary_ = path;
    if (stream && os::claim(stream.get())) return stream;
    if (!stream && !os::is_claimed(path)) continue;
    stream.reset();
    errno = claimed_by_another;
    return nullptr;
  }
}

OutputFile::OutputFile(OutputFile&& other) noexcept { swap(other); }

OutputFile& OutputFile::operator=(OutputFile&& other) noexcept {
  OutputFile(std::move(other)).swap(*this);
  return *this;
}

OutputFile::~OutputFile() {
  if (const std::optional<fs::path> kept = abandon()) {
    static_cast<void>(std::fprintf(stderr, "carom: note: %s was not finished; what there is of it is in %s\n",
                                   os::text_of(target_).c_str(), os::text_of(*kept).c_str()));
  }
}

void OutputFile::close() {
  if (!stream_) return;
  if (std::fflush(stream_.get()) != 0 && failure_ == 0) failure_ = errno;
  if (grows_ && !is_direct()) os::give_up_claim(stream_.get());
  if (std::fclose(stream_.release()) != 0 && failure_ == 0) failure_ = errno;
}

std::optional<fs::path> OutputFile::abandon() {
  close();
  if (grows_ && !temporary_.empty()) {
    std::error_code failed;
    if (failure_ != 0) fs::resize_file(temporary_, flushed_length_, failed);
    if (fs::file_size(temporary_, failed) > 0 && !failed) return std::exchange(temporary_, {});
  }
  discard();
  return std::nullopt;
}

void OutputFile::discard() {
  close();  // Windows removes no file that is open.
  std::error_code ignored;
  if (!temporary_.empty()) fs::remove(std::exchange(temporary_, {}), ignored);
}

void OutputFile::swap(OutputFile& other) noexcept {
  target_.swap(other.target_);
  destination_.swap(other.destination_);
  temporary_.swap(other.temporary_);
  std::swap(stream_, other.stream_);
  std::swap(failure_, other.failure_);
  std::swap(grows_, other.grows_);
  std::swap(length_, other.length_);
  std::swap(flushed_length_, other.flushed_length_);
}

void OutputFile::write(std::string_view bytes) {
  if (failure_ != 0 || bytes.empty()) return;
  if (stream_ == nullptr) {
    failure_ = EBADF;
  } else if (std::fwrite(bytes.data(), 1, bytes.size(), stream_.get()) != bytes.size()) {
    failure_ = errno;
  }
  length_ += bytes.size();
}

Result<void> OutputFile::flush() {
  if (failure_ == 0 && stream_ && std::fflush(stream_.get()) != 0) failure_ = errno;
  if (failure_ == 0) flushed_length_ = length_;
  return status();
}

Result<void> OutputFile::status() const {
  if (failure_ != 0) return cannot_write(target_, failure_, ErrorKind::system);
  return {};
}

Result<void> OutputFile::finish() {
  if (stream_ == nullptr) return status();
  // Some file systems report a full disk only at fsync; and without it a crash could keep the rename but not the data.
  if (failure_ == 0 && !temporary_.empty() && !os::sync_to_disk(stream_.get())) failure_ = errno;
  close();
  return status();
}

Result<void> OutputFile::commit() {
  if (!finish() || temporary_.empty()) return status();
  if (os::is_claimed(destination_)) return cannot_write(target_, claimed_by_another, ErrorKind::system);
  if (!os::replace(temporary_, destination_)) return cannot_write(target_, errno, ErrorKind::system);
  temporary_.clear();
  return {};
}

}  // namespace carom
