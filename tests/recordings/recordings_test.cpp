#include <gtest/gtest.h>

#include <fstream>

#include "recordings/recorded_runs.hpp"

namespace carom::test {
namespace {

TEST(Recordings, EveryRunKeepsTheBitsOfTheFirstRelease) {
  std::ifstream file(CAROM_SOURCE_DIR "/tests/recordings/release-0.1.txt");
  unsigned seed = 0;
  for (std::string line; std::getline(file, line); ++seed) EXPECT_EQ(recorded_run(seed), line);
  EXPECT_EQ(seed, recorded_run_count);
}

}  // namespace
}  // namespace carom::test
