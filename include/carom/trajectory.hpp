#pragma once

#include <filesystem>
#include <memory>

#include "carom/result.hpp"
#include "carom/world.hpp"

namespace carom {

/// Streams frames to extended XYZ (`.xyz`, `.extxyz`), a LAMMPS dump (`.dump`, `.lammpstrj`) or Smallenburg's snapshots
/// (`.sph`, for a periodic box), with numbers that read back to the same bits. `load_scene` reads the last frame. The
/// file takes its place at `close`, and not without it.
class TrajectoryWriter {
 public:
  static Result<TrajectoryWriter> create(const std::filesystem::path& path);

  TrajectoryWriter(TrajectoryWriter&& other) noexcept;
  TrajectoryWriter& operator=(TrajectoryWriter&& other) noexcept;
  ~TrajectoryWriter();

  /// Adds the world at its present time.
  [[nodiscard]] Result<void> write(const World& world);
  [[nodiscard]] Result<void> close();

 private:
  struct State;
  explicit TrajectoryWriter(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace carom
