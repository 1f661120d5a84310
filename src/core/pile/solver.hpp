#pragma once

#include "core/pile/contact_finder.hpp"
#include "core/pile/impulse_solver.hpp"

namespace carom::core {

/// When the solver next has work, T.
inline double next_tick(const System& system) {
  return minimal_build || (system.pile.members.empty() && !system.pile.has_stalls)
             ? never
             : greater(system.pile.next_tick, system.now);
}

/// The contact solver. It holds only scratch memory: all that lasts from tick to tick is in the system.
class PileSolver {
 public:
  explicit PileSolver(const RelaxationKernel& kernel = portable_relaxation()) : impulses_(kernel) {}

  /// Gives every member its flight to the next tick, lets go of those that fly clear, and puts calm islands to sleep.
  /// The discs that need a full search for their next event go in `System::disturbed`, and the rest in `committed`.
  void tick(System& system, const Grid* grid);

  /// Discs whose only possible event before the next tick is to leave their cell.
  std::vector<Slot> committed;
  /// The obstacles that were stalled until this tick.
  std::vector<ObstacleId> was_stalled;
  ContactFinder finder;

 private:
  void solve(System& system, const Grid* grid, Island& island);
  /// Sets what moving obstacles and growth do to each contact, as they are now.
  void load_drives(const System& system, Island& island) const;
  /// Finds the velocities and the shifts. Returns the driven contacts for which there is no room.
  std::vector<const PileContact*> find_motion(const System& system, const Island& island, double precision,
                                              bool had_impacts);
  /// Returns false if a small island's answer would make an overlap or add energy.
  bool solve_velocities(const System& system, const Island& island, double tick, double precision);
  void commit(System& system, const Island& island, double tick);
  void put_to_sleep(System& system, const Island& island);

  ImpulseSolver impulses_;
};

}  // namespace carom::core
