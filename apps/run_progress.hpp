#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "carom/world.hpp"
#include "io/checkpoint/checkpoint_sections.hpp"
#include "io/streamed_file.hpp"

namespace carom::cli {

/// A distribution, summed over the samples so far.
struct SummedBins {
  double top = 0;  ///< The last bin's upper edge.
  std::uint64_t samples = 0;
  std::vector<double> sums;
};

/// What the rows of a series are measured against.
struct SeriesBase {
  std::vector<DiscId> ids;    ///< Of the discs that were there at the last sample.
  std::vector<Vec2> origins;  ///< Their unwrapped positions at the first sample.
  double elapsed = 0;         ///< T, from the start of the averages to the last sample.
  Vec2 integrals;             ///< Of the virial and the wall pressure over that time.
};

/// What a run has done that its world does not know. A checkpoint holds both.
struct RunProgress {
  double warm_up = 0;             ///< T.
  bool counting = false;          ///< The warm-up is over.
  double every = 0;               ///< T between samples; zero for none.
  std::uint64_t next_sample = 0;  ///< Counts from 0 at `warm_up`.
  std::optional<StreamMark> events;
  std::optional<StreamMark> trajectory;
  std::optional<StreamMark> series;
  std::optional<SeriesBase> series_base;
  std::optional<SummedBins> rdf;
  std::optional<SummedBins> speeds;

  /// Infinite if there are no samples.
  [[nodiscard]] double next_sample_time() const;
  /// Takes up the options of a run that starts at `now`, and forgets what they make void.
  Result<void> adopt(std::optional<double> new_warm_up, double new_every, double now, double until);
};

void write_progress(SectionWriter& sections, const RunProgress& progress);
/// Absent if the checkpoint was not written by `carom run`.
[[nodiscard]] std::optional<RunProgress> read_progress(SectionReader& sections);

}  // namespace carom::cli
