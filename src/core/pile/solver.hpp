#pragma once

#include "core/pile/contact_finder.hpp"
#include "core/pile/impulse_solver.hpp"

namespace carom::core {

/// When the solver next has work, T.
inline double next_tick(const System& system) {
  return minimal_build || system.pile.members.empty() ? never : greater(system.pile.next_tick, system.now);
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
  ContactFinder finder;

 private:
  void solve(System& system, const Island& island, double tick);
  /// Returns false if a small island's answer would make an overlap or add energy.
  bool solve_velocities(const System& system, const Island& island, double tick, double precision);
  void choose_shifts(const Island& island, double tick, bool had_impacts);
  void commit(System& system, const Island& island, double tick);
  void put_to_sleep(System& system, const Island& island);

  ImpulseSolver impulses_;
};

}  // namespace carom::core
