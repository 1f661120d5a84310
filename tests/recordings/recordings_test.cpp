#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <string>

#include "recordings/recorded_runs.hpp"

namespace carom::test {
namespace {

/// The runs in which that release let a disc slide, sleep or jam. The contact solver has replaced those rules.
constexpr std::array pressed{10,  16,  19,  33,  37,  43,  46,  49,  79,  85,  94,  103, 109, 118, 151,
                             169, 178, 196, 200, 208, 220, 226, 238, 253, 268, 274, 280, 286, 289, 292,
                             295, 301, 316, 331, 401, 409, 421, 436, 439, 451, 454, 472, 478, 487, 517,
                             523, 563, 586, 589, 595, 613, 628, 631, 637, 640, 646, 682, 703, 721, 730,
                             754, 775, 796, 829, 844, 853, 858, 859, 889, 898, 910, 916, 997};
/// The runs with `allow_overlap` in which an edit wedges discs inside each other. That release left them so.
constexpr std::array embedded{18, 92, 128, 267, 560, 952, 992};

TEST(Recordings, EveryRunWithoutLastingContactKeepsTheBitsOfTheFirstRelease) {
  std::ifstream file(CAROM_SOURCE_DIR "/tests/recordings/release-0.1.txt");
  int seed = 0;
  int pressures_compared = 0;
  for (std::string line; std::getline(file, line); ++seed) {
    const auto [now, pressure_corrected] = recorded_run(seed);
    if (std::ranges::count(pressed, seed) + std::ranges::count(embedded, seed) > 0) continue;
    // Checkpoints have since gained optional sections, and lost the rules of sleep.
    const auto compared = [last = pressure_corrected ? 2 : 1](std::string text) {
      for (int dropped = 0; dropped < last; ++dropped) text.resize(text.rfind(' '));
      return text;
    };
    EXPECT_EQ(compared(now), compared(line));
    pressures_compared += pressure_corrected ? 0 : 1;
  }
  EXPECT_EQ(pressures_compared, 392);
  EXPECT_EQ(seed, recorded_run_count);
}

}  // namespace
}  // namespace carom::test
