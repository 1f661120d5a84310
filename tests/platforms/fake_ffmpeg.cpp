// Stands in for ffmpeg on Windows. It writes how much it was sent to the output file, and fails if it has no palette.
#include <fcntl.h>
#include <io.h>

#include <cstdio>
#include <string_view>

namespace {

int bytes_in(std::FILE* stream) {
  int count = 0;
  while (std::fgetc(stream) != EOF) ++count;
  return count;
}

}  // namespace

int main(int count, char** words) {
  constexpr std::string_view prefix = "file:";
  _setmode(0, _O_BINARY);
  const int frames = bytes_in(stdin);
  for (int i = 1; i + 1 < count; ++i) {
    if (std::string_view(words[i]).substr(0, prefix.size()) != prefix) continue;
    const int palette = bytes_in(std::fopen(words[i] + prefix.size(), "rb"));
    std::fprintf(std::fopen(words[count - 1] + prefix.size(), "wb"), "%d bytes of palette, %d of frames", palette,
                 frames);
    return 0;
  }
  std::fputs("no palette", stderr);
  return 3;
}
