#include "io/output_file.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>

#include "io/scratch_folder.hpp"
#include "scene/refusal.hpp"

namespace carom {
namespace {

using Output = ScratchFolder;

Result<void> replace_file(const std::filesystem::path& path, std::string_view bytes) {
  Result<OutputFile> file = OutputFile::create(path);
  if (!file) return file.error();
  file->write(bytes);
  return file->commit();
}

TEST_F(Output, ReplacesTheTargetOnlyAtCommit) {
  const std::filesystem::path path = put("a.csv", "old");
  std::filesystem::permissions(path, std::filesystem::perms{0640});
  OutputFile file = OutputFile::create(path).value();
  file.write("new");
  ASSERT_TRUE(file.finish());
  EXPECT_EQ(contents_of(path), "old");
  ASSERT_TRUE(file.commit());
  EXPECT_EQ(contents_of(path), "new");
  EXPECT_EQ(std::filesystem::status(path).permissions(), std::filesystem::perms{0640});
  EXPECT_EQ(entries(), 1);
}

TEST_F(Output, LeavesNothingWhenAbandoned) {
  const std::filesystem::path path = put("a.csv", "old");
  OutputFile::create(path).value().write("new");
  EXPECT_EQ(contents_of(path), "old");
  EXPECT_EQ(entries(), 1);
}

TEST_F(Output, LetsAnotherProgramWrite) {
  OutputFile file = OutputFile::create(folder / "clip.mp4").value();
  EXPECT_EQ(file.temporary_path().extension(), ".mp4");
  std::ofstream(file.temporary_path()) << "frames";
  ASSERT_TRUE(file.commit());
  EXPECT_EQ(contents_of(folder / "clip.mp4"), "frames");
}

TEST_F(Output, WritesThroughALink) {
  std::filesystem::create_symlink("real.csv", folder / "link.csv");
  for (const std::string_view bytes : {"first", "second"}) {
    ASSERT_TRUE(replace_file(folder / "link.csv", bytes));
    EXPECT_TRUE(std::filesystem::is_symlink(folder / "link.csv"));
    EXPECT_EQ(contents_of(folder / "real.csv"), bytes);
  }
}

TEST_F(Output, WritesIntoAFifo) {
  const std::filesystem::path path = folder / "pipe";
  ASSERT_EQ(mkfifo(path.c_str(), 0600), 0);
  const int reader = open(path.c_str(), O_RDONLY | O_NONBLOCK);
  ASSERT_TRUE(replace_file(path, "rows"));
  std::string bytes(4, ' ');
  EXPECT_EQ(read(reader, bytes.data(), bytes.size()), 4);
  close(reader);
  EXPECT_EQ(bytes, "rows");
  EXPECT_TRUE(std::filesystem::is_fifo(path));
}

TEST_F(Output, SharesStandardOutputWithWhatIsPrinted) {
  testing::internal::CaptureStdout();
  const bool written = replace_file("/dev/stdout", "one ") && replace_file("/dev/stdout", "two");
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "one two");
  EXPECT_TRUE(written);
}

TEST_F(Output, RefusesAPathThatCannotBeWritten) {
  std::filesystem::create_symlink("loop", folder / "loop");
  EXPECT_TRUE(refused(OutputFile::create(folder / "none" / "a.csv"), "a.csv: cannot write: No such file"));
  EXPECT_TRUE(refused(OutputFile::create(folder), "Is a directory"));
  EXPECT_TRUE(refused(OutputFile::create(folder / "loop"), "symbolic links"));
  EXPECT_EQ(OutputFile::create("").error().kind, ErrorKind::invalid_input);
}

TEST_F(Output, KeepsTheOldFileWhenSpaceRunsOut) {
  const std::filesystem::path path = put("a.csv", "old");
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit small{100, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  const Result<void> result = replace_file(path, std::string(200, 'x'));
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);
  EXPECT_TRUE(refused(result, "a.csv: cannot write: File too large"));
  EXPECT_EQ(result.error().kind, ErrorKind::system);
  EXPECT_EQ(contents_of(path), "old");
  EXPECT_EQ(entries(), 1);
}

}  // namespace
}  // namespace carom
