#include "core/pile/solver.hpp"

#include <algorithm>

#include "core/base/assert.hpp"
#include "core/drive/growth.hpp"
#include "core/drive/obstacle_changes.hpp"
#include "core/pile/bulk.hpp"
#include "core/pile/commit.hpp"
#include "core/pile/correction.hpp"
#include "core/pile/free_bodies.hpp"
#include "core/pile/guard.hpp"
#include "core/pile/impacts.hpp"
#include "core/pile/precise.hpp"
#include "core/pile/roster.hpp"
#include "core/pile/rows.hpp"
#include "core/pile/ties.hpp"

namespace carom::core {

namespace {

/// A round's sweeps of the large islands, on each side of the line search.
struct Sweeps {
  std::uint32_t before = 0;
  std::uint32_t after = 0;
};

/// `unsolved` is the number of their discs.
Sweeps sweeps_for(const Tick& tick, std::uint32_t unsolved) {
  if (unsolved == 0) return {};
  const double usual =
      tuning::sweeps_per_look + lesser<double>(std::sqrt(unsolved) / tuning::layers_per_sweep, tuning::sweeps_per_look);
  double after = greater(usual, static_cast<double>(tuning::disc_sweeps) / unsolved);
  for (const Island& island : tick.islands) {
    const double layers = island.height / (2 * tick.mean_radius);
    if (!island.solved && unsolved <= tuning::most_in_columns && layers * layers > tuning::column_aspect * island.size)
      after = greater(after, lesser(tuning::sweeps_per_layer * layers, tuning::most_column_sweeps));
  }
  return {static_cast<std::uint32_t>(usual), static_cast<std::uint32_t>(after)};
}

}  // namespace

class PileSolver::Stages {
 public:
  /// Returns whether every member fell asleep.
  bool run(PileSolver& solver, System& system, const Grid* grid, std::vector<ObstacleId> retried);

 private:
  void find_rows(const WellEdges* wells);
  void resolve_impacts();
  void solve_small_islands();
  /// Finds the other impulses and the flights, unless some drive leaves no room for them.
  Crush find_flights(const SweepKernel& sweeper);
  void eliminate_large_islands();
  [[nodiscard]] double visits_per_round() const;
  void steer();
  /// Stalls the drives of a crush, or cuts the tick. Returns the tick's length for the next try, T.
  double relieve(Crush crush);

  double work_ = 0;
  int cuts_ = 0;
  double uncut_length_ = 0;  ///< T.
  Tick tick_;
  Roster roster_;
  VerletList neighbours_;
  RowFinder rows_;
  WellEdges wells_;
  Impacts impacts_;
  PreciseSolver precise_;
  BulkSolver bulk_;
  Correction correction_{rows_};
  FlightCheck check_{neighbours_};
  Commit commit_;
};

PileSolver::PileSolver() : stages_(std::make_unique<Stages>()) {}
PileSolver::~PileSolver() = default;

void PileSolver::tick(System& system, const Grid* grid) {
  Pile& pile = system.pile;
  committed.clear();
  Roster::tidy(system);
  const bool retries = pile.members.empty() || system.now >= pile.retry_at;
  const bool resumes = !system.obstacles.waiting().empty();
  resume_swelling(system);
  std::vector<ObstacleId> retried = resume_obstacles(system, grid, retries);
  if (resumes) Roster::tidy(system);
  const bool all_asleep = pile.members.empty() || stages_->run(*this, system, grid, std::move(retried));
  pile.last_tick = system.now;
  // An obstacle that has just failed to move sleepers will fail again until something changes.
  pile.has_stalls = !(retries && all_asleep) && !system.obstacles.waiting().empty();
}

bool PileSolver::Stages::run(PileSolver& solver, System& system, const Grid* grid, std::vector<ObstacleId> retried) {
  tick_.system = &system;
  tick_.grid = grid;
  tick_.avx2 = solver.kernel != &portable_sweeps();
  tick_.retried = std::move(retried);
  const Laws& laws = system.laws;
  tick_.grip = !laws.has_friction() ? Grip::smooth : laws.rolling_friction > 0 ? Grip::rolling : Grip::sliding;
  std::optional<Team> team(std::in_place, bands_for(system.pile.members.size()), solver.threads);
  tick_.team = &*team;
  double end = roster_.begin(tick_);
  roster_.meet_outsiders(tick_);
  if (const std::size_t bands = bands_for(system.pile.members.size()); bands != tick_.bands.size())
    team.emplace(bands, solver.threads);
  roster_.arrange(tick_);
  tick_.bodies.clear();
  if (roster_.swings()) {
    find_rows(nullptr);
    end = roster_.shorten_for_contacts(tick_).value_or(end);
  }
  resolve_impacts();
  int shortenings = 0;
  cuts_ = 0;
  for (bool first = true;; first = false) {
    // Only the impacts show which pairs lack the energy to cross the edges of their wells.
    if (!first || wells_.any()) find_rows(&wells_);
    launch_bodies(tick_);
    solve_small_islands();
    if (const double excess = overswing(tick_);
        excess > tuning::swing_tolerance && shortenings++ < tuning::most_shortenings) {
      end = set_length(tick_, tick_.length / excess);
      recall_bodies(tick_);
      continue;
    }
    const Crush crush = find_flights(*solver.kernel);
    if (!crush.any() && !revise_blocking(tick_)) break;
    recall_bodies(tick_);
    if (const double length = relieve(crush); length != tick_.length) end = set_length(tick_, length);
  }
  check_.watch_sleepers(tick_);
  const std::size_t disturbed = system.disturbed.size();
  const bool all_asleep = commit_.run(tick_, solver.committed);
  if (system.disturbed.size() > disturbed) Roster::tidy(system);
  system.pile.next_tick = end;
  tick_.team = nullptr;
  solver.candidates += std::exchange(roster_.candidates, 0);
  solver.work += static_cast<std::uint64_t>(std::exchange(work_, 0));
  return all_asleep;
}

void PileSolver::Stages::find_rows(const WellEdges* wells) {
  roster_.describe(tick_);
  rows_.find(tick_, neighbours_, wells);
}

/// An impact sends discs towards what had no row, and their wells. The events time such meetings, but not for rods or
/// for two members, whose rows would absorb them.
void PileSolver::Stages::resolve_impacts() {
  const Laws& laws = tick_.system->laws;
  const bool repeats = laws.has_edges() && (laws.elastic() || tick_.members.size() <= tuning::most_precise);
  for (int pass = 0; pass < (repeats ? tuning::impact_passes : 1); ++pass) {
    const bool answered = wells_.cross(tick_);
    find_rows(nullptr);
    if (!impacts_.resolve(tick_) && !answered) return;
  }
}

void PileSolver::Stages::solve_small_islands() {
  rows_.list(tick_, false);
  for (Island& island : tick_.islands) {
    if (island.is_precise()) precise_.solve(tick_, island, false);
  }
}

Crush PileSolver::Stages::find_flights(const SweepKernel& sweeper) {
  tick_.arrests.clear();
  if (Crush failures = find_failures(tick_); failures.any()) return failures;
  std::uint32_t unsolved = bulk_.prepare(tick_, sweeper);
  if (unsolved > 0) bulk_.relax(tick_, sweeps_for(tick_, unsolved).before);

  // Each round sweeps on, and lets the correction take on more.
  bool strict = false;
  // The forces of a crush are no start for the tick after it, and can give energy without any overlap to show for it.
  const bool has_drive =
      std::ranges::any_of(tick_.islands, [](const Island& each) { return each.driven || each.pinned; });
  for (int round = 1;; ++round) {
    const std::uint32_t doubling = 1U << std::max(round - tuning::even_rounds, 0);
    const double effort = std::min(round, tuning::even_rounds) * doubling;
    work_ += effort * static_cast<double>(tick_.members.size());
    // A jam may have no room for a skin, and no sweeps or correction could then open one.
    if (round == tuning::struggling_round && unsolved > 0 && !std::exchange(tick_.fitted, true))
      bulk_.prepare(tick_, sweeper);
    if (round == tuning::elimination_round && unsolved > 0 && rows_.list(tick_, true)) {
      eliminate_large_islands();
      unsolved = bulk_.prepare(tick_, sweeper);
    }
    if (unsolved > 0) {
      bulk_.scale_impulses(tick_);
      bulk_.relax(tick_, doubling * sweeps_for(tick_, unsolved).after);
      bulk_.finish(tick_);
    }
    Overlaps overlaps = correction_.follow_impulses(tick_);
    if (unsolved > 0 && (round > 1 || has_drive) && drop_runaways(tick_)) {
      if (Crush failures = find_failures(tick_); failures.any()) return failures;
      unsolved = bulk_.prepare(tick_, sweeper);
      overlaps = correction_.follow_impulses(tick_);
    }
    if (Crush locks = find_locks(tick_, round >= tuning::struggling_round); locks.any()) return locks;
    const bool last = round == tuning::most_rounds;
    if (!last && (overlaps.rows > (tuning::least_overlaps + tuning::overlap_share * unsolved) * effort ||
                  overlaps.deepest > tuning::deepest_overlap * effort)) {
      continue;
    }
    steer();
    if (correction_.correct(tick_, check_, visits_per_round() * (strict ? effort + tuning::strict_rounds : effort)))
      return {};
    const bool needs_sweeps =
        std::ranges::any_of(check_.waiting(), [&](Index index) { return !tick_.island(index).solved; });
    if (last || (strict && !needs_sweeps)) {
      // The guard starts from the flights of the impulses, since a correction that fails has spread far.
      correction_.follow_impulses(tick_);
      steer();
      correction_.list_suspects(tick_, check_);
      return guard_flights(tick_, check_);
    }
    if (needs_sweeps) continue;
    strict = true;
    for (Island& island : tick_.islands) {
      if (island.is_precise() && island.error > 0) precise_.solve(tick_, island, true);
    }
  }
}

void PileSolver::Stages::eliminate_large_islands() {
  for (Island& island : tick_.islands) {
    if (island.listed && !island.solved) precise_.eliminate(tick_, island);
  }
}

double PileSolver::Stages::visits_per_round() const {
  const auto discs = static_cast<double>(tick_.members.size());
  double visits = tuning::visits_for_few * lesser(discs, tuning::few_discs) + tuning::visit_share * discs;
  for (const Island& island : tick_.islands) visits += island.grows ? tuning::visits_for_growth * island.size : 0;
  return visits;
}

void PileSolver::Stages::steer() {
  if (tick_.bodies.empty()) return;
  steer_bodies(tick_);
  rows_.find_near_parts(tick_);
}

/// A stall would take a free obstacle's momentum. Since it can slow down, there is an answer, which a shorter tick
/// finds.
double PileSolver::Stages::relieve(Crush crush) {
  System& system = *tick_.system;
  const auto is_free = [&](ObstacleId id) { return static_cast<bool>(system.obstacles.all()[id].freedom); };
  if (!crush.growing.empty() || !std::ranges::all_of(crush.obstacles, is_free)) std::erase_if(crush.obstacles, is_free);
  const bool only_free = std::ranges::any_of(crush.obstacles, is_free);
  if (only_free && cuts_ < tuning::most_cuts) {
    if (cuts_++ == 0) uncut_length_ = tick_.length;
    return tuning::cut_share * tick_.length;
  }
  for (const ObstacleId id : crush.obstacles) stall_obstacle(system, tick_.grid, id);
  for (const Slot slot : crush.growing) stall_swelling(system, slot);
  if (crush.costly && !crush.obstacles.empty()) system.pile.retry_at = system.now + tuning::retry_ticks * tick_.length;
  return only_free ? uncut_length_ : tick_.length;
}

}  // namespace carom::core
