#pragma once

#include <sys/types.h>

#include <cstdint>
#include <cstdio>
#include <memory>
#include <optional>
#include <span>

#include "carom/result.hpp"
#include "io/output_file.hpp"
#include "media/gif_palette.hpp"

namespace carom {

struct ClipFormat {
  int width = 0;                      ///< In pixels. An MP4 needs an even number.
  int height = 0;                     ///< In pixels. An MP4 needs an even number.
  double fps = 30;                    ///< Frames per second.
  std::optional<GifPalette> palette;  ///< With a palette the clip is a GIF, and without one it is an MP4.
};

/// Streams frames through a pipe to ffmpeg, which writes the file. The program must ignore SIGPIPE.
class ClipEncoder {
 public:
  /// `file` must outlive the encoder. Commit it after `finish`.
  explicit ClipEncoder(const OutputFile& file) : file_(file) {}
  ClipEncoder(const ClipEncoder&) = delete;
  ClipEncoder& operator=(const ClipEncoder&) = delete;
  /// Stops an ffmpeg that was not finished.
  ~ClipEncoder();

  [[nodiscard]] Result<void> start(const ClipFormat& format);
  /// `pixels` are opaque RGBA, top row first.
  [[nodiscard]] Result<void> add_frame(std::span<const std::uint8_t> pixels);
  /// Waits until ffmpeg has written everything.
  [[nodiscard]] Result<void> finish();

 private:
  struct Closer {
    void operator()(std::FILE* stream) const { static_cast<void>(std::fclose(stream)); }
  };
  using Stream = std::unique_ptr<std::FILE, Closer>;

  /// Ends ffmpeg's input, and returns its status as `waitpid` gives it.
  int wait_for_exit();
  [[nodiscard]] Error failure(int status) const;
  [[nodiscard]] Error cannot_start(int cause) const;

  const OutputFile& file_;
  Stream frames_;
  /// Takes ffmpeg's standard error. It is a file, since a second pipe could fill while we write to the first.
  Stream log_;
  pid_t process_ = -1;
};

}  // namespace carom
