#include "media/clip_encoder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

extern char** environ;

namespace carom {
namespace {

constexpr int palette_descriptor = 3;

std::vector<std::string> ffmpeg_arguments(const ClipFormat& format, const std::filesystem::path& output) {
  std::vector<std::string> words{"ffmpeg", "-nostdin", "-y", "-xerror", "-loglevel", "error"};
  const auto add = [&](std::initializer_list<std::string> more) { words.insert(words.end(), more); };
  const auto add_input = [&](int descriptor, int width, int height) {
    add({"-f", "rawvideo", "-pixel_format", "rgba", "-video_size", fmt::format("{}x{}", width, height)});
    add({"-framerate", fmt::format("{}", format.fps), "-i", fmt::format("pipe:{}", descriptor)});
  };
  add_input(STDIN_FILENO, format.width, format.height);
  if (format.palette) {
    // ffmpeg's own palettegen would hold every frame in memory until it had seen the last.
    add_input(palette_descriptor, 16, 16);
    add({"-filter_complex", "paletteuse=dither=none", "-f", "gif"});
  } else {
    // Players guess the colour space unless it is stated, and most play only 4:2:0.
    add({"-vf", "scale=out_color_matrix=bt709:flags=bicubic+accurate_rnd,format=yuv420p"});
    add({"-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1"});
    add({"-c:v", "libx264", "-preset", "veryfast", "-crf", "18", "-movflags", "+faststart", "-f", "mp4"});
  }
  // The prefix keeps a name from being read as an option or a protocol.
  add({"file:" + output.string()});
  return words;
}

/// Starts ffmpeg with each of our descriptors in the place paired with it. Returns an errno, or zero.
int spawn_ffmpeg(pid_t& process, std::vector<std::string> words, std::span<const std::pair<int, int>> descriptors) {
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const auto& [ours, theirs] : descriptors) posix_spawn_file_actions_adddup2(&actions, ours, theirs);
  const int cause = posix_spawnp(&process, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  return cause;
}

/// Returns the start of what ffmpeg said, on one line. The first complaint is the cause, and the rest follow from it.
std::string first_complaints(std::FILE* log) {
  std::string text(400, '\0');
  text.resize(std::fseek(log, 0, SEEK_SET) == 0 ? std::fread(text.data(), 1, text.size(), log) : 0);
  for (char& letter : text) {
    if (static_cast<unsigned char>(letter) < ' ') letter = ' ';
  }
  text.erase(text.find_last_not_of(" .") + 1);
  return text;
}

}  // namespace

ClipEncoder::~ClipEncoder() {
  if (process_ < 0) return;
  kill(process_, SIGKILL);
  wait_for_exit();
}

Result<void> ClipEncoder::start(const ClipFormat& format) {
  log_.reset(std::tmpfile());
  const Stream palette(std::tmpfile());
  std::array<int, 2> ends{};
  if (!log_ || !palette || pipe(ends.data()) != 0) return cannot_start(errno);
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  const Stream reading_end(fdopen(ends[0], "rb"));
  frames_.reset(fdopen(ends[1], "wb"));
  if (!reading_end || !frames_) return cannot_start(errno);

  if (format.palette && (std::fwrite(format.palette->data(), sizeof(GifPalette), 1, palette.get()) != 1 ||
                         std::fseek(palette.get(), 0, SEEK_SET) != 0)) {
    return cannot_start(errno);
  }
  const std::array<std::pair<int, int>, 3> descriptors{
      {{ends[0], STDIN_FILENO}, {fileno(log_.get()), STDERR_FILENO}, {fileno(palette.get()), palette_descriptor}}};
  pid_t process = -1;
  const int cause = spawn_ffmpeg(process, ffmpeg_arguments(format, file_.temporary_path()), descriptors);
  if (cause != 0) return cannot_start(cause);
  process_ = process;
  return {};
}

Result<void> ClipEncoder::add_frame(std::span<const std::uint8_t> pixels) {
  if (std::fwrite(pixels.data(), 1, pixels.size(), frames_.get()) == pixels.size() && std::fflush(frames_.get()) == 0) {
    return {};
  }
  return failure(wait_for_exit());
}

Result<void> ClipEncoder::finish() {
  const int status = wait_for_exit();
  std::error_code not_a_plain_file;
  if (status != 0 || std::filesystem::file_size(file_.temporary_path(), not_a_plain_file) == 0) return failure(status);
  return {};
}

int ClipEncoder::wait_for_exit() {
  frames_.reset();
  int status = 0;
  while (waitpid(process_, &status, 0) < 0 && errno == EINTR) {
  }
  process_ = -1;
  return status;
}

Error ClipEncoder::failure(int status) const {
  std::string cause = WIFSIGNALED(status)        ? fmt::format("was ended by signal {}", WTERMSIG(status))
                      : WEXITSTATUS(status) != 0 ? fmt::format("failed with status {}", WEXITSTATUS(status))
                                                 : "stopped before the clip was whole";
  if (const std::string said = first_complaints(log_.get()); !said.empty()) cause += ": " + said;
  return {ErrorKind::system,
          fmt::format("{}: not written, because ffmpeg {}. Check that the disk has room and that `ffmpeg -encoders` "
                      "lists gif and libx264, or write a .png or .svg, which need no ffmpeg",
                      file_.target().string(), cause)};
}

Error ClipEncoder::cannot_start(int cause) const {
  const std::string problem =
      cause == ENOENT ? "is not on the PATH" : "could not be started: " + std::generic_category().message(cause);
  return {ErrorKind::system,
          fmt::format("{}: a clip needs ffmpeg, which {}. Install it (sudo apt install ffmpeg, or brew install "
                      "ffmpeg), or write a .png or .svg, which need no ffmpeg",
                      file_.target().string(), problem)};
}

}  // namespace carom
