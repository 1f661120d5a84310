#include <fcntl.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <utility>

#include "os/files.hpp"
#include "os/process.hpp"
#include "os/terminal.hpp"

extern char** environ;

namespace carom::os {
namespace {

Stream stream_of(int descriptor, const char* mode) {
  if (descriptor < 0) return nullptr;
  Stream stream(fdopen(descriptor, mode));
  if (!stream) close(descriptor);
  return stream;
}

bool is_open_as(const struct stat& file, int descriptor) {
  struct stat open_file{};
  return fstat(descriptor, &open_file) == 0 && open_file.st_dev == file.st_dev && open_file.st_ino == file.st_ino;
}

bool try_lock(std::FILE* stream, int kind) {
  return flock(fileno(stream), kind | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

std::atomic<InterruptHandler> interrupt_handler{nullptr};

void on_signal(int signal) {
  if (interrupt_handler.load()(signal == SIGINT)) return;
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

Stream open_stream(const std::filesystem::path& path, Access access) {
  const auto open_as = [&](int flags, const char* mode) {
    return stream_of(open(path.c_str(), flags | O_CLOEXEC, 0666), mode);
  };
  switch (access) {
    case Access::read: return open_as(O_RDONLY, "rb");
    case Access::write: return open_as(O_WRONLY, "wb");
    case Access::update: return open_as(O_RDWR, "r+b");
    case Access::create: break;
  }
  return open_as(O_WRONLY | O_CREAT | O_EXCL, "wb");
}

Stream open_standard_input() { return stream_of(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0), "rb"); }

Stream open_if_direct(const std::filesystem::path& path) {
  struct stat existing{};
  if (stat(path.c_str(), &existing) != 0) {
    if (errno == ENOENT) errno = 0;
    return nullptr;
  }
  // Sharing the descriptor keeps the order of what is printed, and the appending of `>>`.
  for (const int standard : {STDOUT_FILENO, STDERR_FILENO}) {
    if (is_open_as(existing, standard)) return stream_of(fcntl(standard, F_DUPFD_CLOEXEC, 0), "wb");
  }
  errno = 0;
  return S_ISREG(existing.st_mode) ? nullptr : open_stream(path, Access::write);
}

bool may_write(const std::filesystem::path& path) { return access(path.c_str(), W_OK) == 0; }

bool sync_to_disk(std::FILE* stream) { return std::fflush(stream) == 0 && fsync(fileno(stream)) == 0; }

bool cut_to(std::FILE* stream, std::uint64_t length) {
  const auto end = static_cast<off_t>(length);
  return fseeko(stream, end, SEEK_SET) == 0 && ftruncate(fileno(stream), end) == 0;
}

bool replace(const std::filesystem::path& from, const std::filesystem::path& to) {
  return std::rename(from.c_str(), to.c_str()) == 0;
}

bool claim(std::FILE* stream) { return try_lock(stream, LOCK_EX); }

void give_up_claim(std::FILE* stream) { flock(fileno(stream), LOCK_UN); }

bool is_claimed(const std::filesystem::path& path) {
  const Stream stream = stream_of(open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC), "rb");
  return stream && !try_lock(stream.get(), LOCK_SH);
}

bool is_machine_failure(int cause) {
  return cause == ENOSPC || cause == EDQUOT || cause == EIO || cause == EMFILE || cause == ENOMEM;
}

std::int64_t process_id() { return getpid(); }

int start(Child& child, std::span<const std::string> words) {
  child.errors.reset(std::tmpfile());
  std::array<int, 2> ends{};
  if (!child.errors || pipe(ends.data()) != 0) return errno;
  for (const int descriptor : {ends[0], ends[1], fileno(child.errors.get())}) fcntl(descriptor, F_SETFD, FD_CLOEXEC);
  const Stream reading_end = stream_of(ends[0], "rb");
  child.input = stream_of(ends[1], "wb");
  if (!reading_end || !child.input) return errno;

  std::vector<std::string> copies(words.begin(), words.end());
  std::vector<char*> arguments(copies.size() + 1);
  for (std::size_t i = 0; i < copies.size(); ++i) arguments[i] = copies[i].data();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(child.errors.get()), STDERR_FILENO);
  pid_t process = 0;
  const int cause = posix_spawnp(&process, words.front().c_str(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (cause == 0) child.handle = process;
  return cause;
}

ExitStatus wait_for(Child& child) {
  child.input.reset();
  const auto process = static_cast<pid_t>(std::exchange(child.handle, 0));
  int status = 0;
  while (process != 0 && waitpid(process, &status, 0) < 0 && errno == EINTR) {
  }
  return WIFSIGNALED(status) ? ExitStatus{.signal = WTERMSIG(status)} : ExitStatus{.code = WEXITSTATUS(status)};
}

void stop(Child& child) {
  if (child.handle != 0) kill(static_cast<pid_t>(child.handle), SIGKILL);
  wait_for(child);
}

std::vector<std::string> start_command(std::span<char* const> arguments) {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  return {arguments.begin(), arguments.end()};
}

std::optional<std::size_t> terminal_columns() {
  if (isatty(STDERR_FILENO) == 0) return std::nullopt;
  winsize size{};
  ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
  return size.ws_col > 0 ? size.ws_col : 80;
}

void handle_interrupts(InterruptHandler handler) {
  interrupt_handler = handler;
  struct sigaction action{};
  action.sa_handler = on_signal;
  action.sa_flags = SA_RESTART;
  sigfillset(&action.sa_mask);
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  // Under nohup a hang-up is ignored, and must stay so.
  struct sigaction hang_up{};
  sigaction(SIGHUP, nullptr, &hang_up);
  if (hang_up.sa_handler != SIG_IGN) sigaction(SIGHUP, &action, nullptr);
}

}  // namespace carom::os
