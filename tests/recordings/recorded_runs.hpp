#pragma once

#include <string>

// Seeded runs whose results were recorded with release 0.1. They use the public interface alone, and their scenes must
// never change.

namespace carom::test {

inline constexpr unsigned recorded_run_count = 1000;

struct RecordedRun {
  /// One line of `release-0.1.txt`: the seed, the motion, and digests of the state hashes, the collision records, the
  /// counts, the pressures and the checkpoints' bytes, all taken after each of six rounds of running and editing.
  std::string line;
  /// That release's pressure was wrong here: it ignored obstacles, or gave a value before any collision.
  bool pressure_corrected = false;
};

RecordedRun recorded_run(unsigned seed);

}  // namespace carom::test
