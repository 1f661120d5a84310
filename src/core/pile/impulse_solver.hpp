#pragma once

#include <vector>

#include "core/base/aligned_vector.hpp"
#include "core/pile/island.hpp"
#include "core/pile/relaxation.hpp"

namespace carom::core {

/// Solves an island's contacts for velocities, and then for shifts that leave no overlap.
class ImpulseSolver {
 public:
  explicit ImpulseSolver(const RelaxationKernel& kernel) : kernel_(&kernel) {}

  /// Deals the island's contacts into batches. Call it first for each island.
  void prepare(const Island& island);

  /// Finds the impulses under which no pair closes more of its gap than lies outside the skin. Nothing is pushed back
  /// out, since that would add energy. It starts from the contacts' impulses and from the members' solved velocities,
  /// which must be what they would be with no contact. `precision` is a speed that is negligible, L/T.
  void solve_velocities(const Island& island, const Laws& laws, double tick, double precision);

  /// Whether the members' shifts would take any contact below its floor.
  [[nodiscard]] bool shifts_overlap(const Island& island);

  /// Where the velocities have not converged, or discs are embedded, moves the shifts as little as clears every
  /// contact. The velocities stay. Returns false if some overlap is left.
  bool correct_shifts(const Island& island);

 private:
  [[nodiscard]] Sweep sweep(bool rough);
  /// Sweeps until `done`, which is given the last sweep's residual, or until `most` sweeps are spent.
  template <class Done>
  bool iterate(const Sweep& sweep, int most, Done&& done);
  double load_shifts(const Island& island);

  const RelaxationKernel* kernel_;
  AlignedVector<Mover> movers_;  ///< By member, and last one that is fixed.
  AlignedVector<Mover> earlier_movers_;
  AlignedVector<Batch> batches_;
  AlignedVector<RoughBatch> rough_;
  std::vector<std::uint64_t> colors_used_;  ///< By member, a bit for each colour.
};

}  // namespace carom::core
