#include "core/pile/precise.hpp"

#include <algorithm>

#include "core/base/assert.hpp"
#include "core/pile/energy_balance.hpp"
#include "core/pile/room.hpp"
#include "core/pile/row_constraints.hpp"

namespace carom::core {

namespace {

/// How far the impulses are from their law, as speeds, L/T.
struct Errors {
  double normal = 0;
  double any = 0;
};

}  // namespace

/// One island's solution.
template <Grip grip>
class PreciseSolver::Run {
 public:
  Run(PreciseSolver& solver, Tick& tick, Island& island)
      : solver_(solver), tick_(tick), island_(island), kicks_(solver.kicks_), rows_(solver.constraints_) {
    CAROM_ASSERT(island.members.size() == island.size, "the island's members are listed");
    solver.place_of_.resize(tick.members.size());
    kicks_.clear();
    double radius = never;
    double top_mass = 0;
    for (const Index index : island.members) {
      const Member& member = tick.members[index];
      solver.place_of_[index] = static_cast<std::uint32_t>(kicks_.size());
      kicks_.push_back({.inverse_mass = member.inverse_mass});
      radius = lesser(radius, tick.scale(member, member));
      top_speed_ = greater(top_speed_, taxicab(member.velocity) + std::abs(member.rim));
      top_arrival_ = greater(top_arrival_, taxicab(tick.arrival_of(member)));
      top_inverse_mass_ = greater(top_inverse_mass_, member.inverse_mass);
      top_mass = greater(top_mass, 1 / member.inverse_mass);
    }
    mass_ratio_ = top_mass * top_inverse_mass_;
    solver.bodies_.clear();
    for (Index index = 0; index < tick.bodies.size(); ++index) {
      const FreeBody& body = tick.bodies[index];
      if (body.member == absent || &tick.island(body.member) != &island || body.blocked) continue;
      solver.bodies_.push_back(index);
      kicks_.push_back({.inverse_mass = body.inverse_mass});
      top_inverse_mass_ = greater(top_inverse_mass_, body.inverse_mass);
    }
    fixed_ = static_cast<std::uint32_t>(kicks_.size());
    kicks_.emplace_back();
    unit_speed_ = radius / tick.length;
    goal_ = greater(tuning::exact_error * unit_speed_, 0x1p-49 * top_speed_);
    rows_.clear();
    solver.ends_.clear();
    solver.levers_.clear();
    for (const Row* row : island.rows) {
      if (!row->with_disc()) top_speed_ = greater(top_speed_, taxicab(tick.surface(*row).velocity));
      const bool yields = tick.yields(*row);
      rows_.push_back(yields ? yielding_constraint_of<grip>(tick, *row, room_of(*row))
                             : constraint_of<grip>(tick, *row, room_of(*row)));
      solver.ends_.push_back({solver.place_of_[row->a], place_of_second(*row)});
      solver.levers_.push_back(yields ? levers_of(tick, *row) : Levers{});
    }
    apply_impulses();
  }

  void solve(bool strict) {
    strict_ = strict;
    if (strict) aim_again();
    Errors errors = search();
    // Near the dead point of a linkage, the least change of a length takes a great speed. Its error can wait.
    if (island_.tied && balance().gains(1) && stop_mending()) {
      aim_again();
      errors = search();
    }
    // In the cusp between an arc and something else, no flight suits the curvature that it gives.
    if (fails(errors) &&
        std::ranges::any_of(island_.rows, [](const Row* row) { return row->curve < 0 && row->tie == absent; })) {
      flat_ = true;
      scale_by(0);
      aim_again();
      errors = search();
    }
    island_.failed = fails(errors);
    if (island_.failed) scale_by(0);
    finish(errors);
  }

  /// Returns whether it has bettered the answer.
  bool eliminate() {
    const double before = find_errors().normal;
    solver_.swept_ = rows_;
    if (!solver_.elimination_.solve({rows_, solver_.ends_, solver_.levers_, kicks_, island_.size}, grip, goal_))
      return false;
    apply_impulses();
    if (find_errors().normal < before && best_scale() >= 0.5 && keeps_to_friction()) return true;
    rows_ = solver_.swept_;
    apply_impulses();
    return false;
  }

  /// Passes the impulses to the tick's rows.
  void finish(const Errors& errors) {
    store_impulses();
    for (const Row* row : island_.rows) {
      if (row->tie == absent || (row->impulse.normal == 0 && !tick_.is_rod(*row))) continue;
      Tie& tie = tick_.ties[row->tie];
      tie.swing = std::abs(cross(row->normal, shift_across(*row))) / tie.length;
    }
    island_.error = errors.any;
    island_.intrusion = errors.normal * tick_.length;
    island_.smooth = island_.is_precise() && is_smooth();
  }

  [[nodiscard]] Errors find_errors() const {
    Errors errors;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      Constraint<double> row = rows_[i];
      Kick<double> a = kicks_[solver_.ends_[i].a];
      Kick<double> b = kicks_[solver_.ends_[i].b];
      Kick<double> fixed;
      const RowLaw<grip, OneRow, double> trial = law_of(i, row, a, b, fixed);
      errors.normal =
          greater(errors.normal, std::abs(lesser(trial.opening(), (row.normal.now - row.least) / row.mass)));
      errors.any = greater(errors.any, std::sqrt(trial.relax(0)) / row.mass);
    }
    return errors;
  }

  [[nodiscard]] double unit_speed() const { return unit_speed_; }

 private:
  Errors search() {
    const std::size_t sweeps = std::clamp<std::size_t>(tuning::row_sweeps / rows_.size(), tuning::least_precise_sweeps,
                                                       tuning::most_precise_sweeps);
    const bool exact = strict_ || island_.is_exact();
    const double share =
        tick_.system->laws.elastic() || island_.linkage ? 0 : tuning::loose_share;  // Nothing would hide the error.
    const double noise = tuning::noise_error * island_.size * island_.size * unit_speed_;
    // An error takes about as many sweeps to remove as the ratio of masses, so it lasts this many ticks.
    const double lasting = greater(1.0, mass_ratio_ / static_cast<double>(sweeps));
    const double loose = noise + share * top_arrival_ / lasting;
    const double enough = exact ? goal_ : loose * tuning::swept_share;
    for (std::size_t done = 0; done < sweeps; done += tuning::sweeps_per_look) {
      const bool converged = relax(enough);
      if (!converged) scale_impulses();
      if (aim_again() > enough || !converged) continue;
      if (exact) return {};
      break;
    }
    if (find_errors().normal > (exact ? goal_ : loose)) {
      for (int tries = 0; tries < tuning::elimination_aims && eliminate() && exact && aim_again() > goal_;) ++tries;
    }
    const Errors errors = find_errors();
    // A search that has not converged ends no higher on the dual objective than no impulses at all would be.
    if (const double scale = best_scale(); scale < 0.5) scale_by(greater(scale, 0.0));
    return errors;
  }

  /// Returns whether any tie was mending its length.
  bool stop_mending() {
    bool any = false;
    for (const Row* row : island_.rows) any |= row->tie != absent && std::exchange(tick_.ties[row->tie].mending, 0) > 0;
    return any;
  }

  /// Whether the impulses are no answer: their error passes every speed, or they give energy that has no source.
  [[nodiscard]] bool fails(const Errors& errors) const {
    return !(errors.normal <= top_speed_) || balance().gains(tuning::most_gain);
  }

  [[nodiscard]] EnergyBalance balance() const {
    store_impulses();
    const double noise = greater(tuning::loose_error * unit_speed_, island_.tied ? 2 * tick_.mending_speed : 0);
    EnergyBalance balance;
    for (const Row* row : island_.rows) balance.add_row(tick_, *row);
    for (std::size_t i = 0; i < island_.size; ++i) {
      const Index index = island_.members[i];
      const Member& member = tick_.members[index];
      balance.add_member(member, velocity_of(index), member.rim + kicks_[i].rim, noise);
    }
    for (std::size_t i = 0; i < solver_.bodies_.size(); ++i)
      balance.add_body(tick_.bodies[solver_.bodies_[i]], kicks_[island_.size + i].x);
    return balance;
  }

  void store_impulses() const {
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      const Constraint<double>& row = rows_[i];
      island_.rows[i]->impulse = {row.normal.now, row.tangent.now, row.rolling.now};
    }
  }

  [[nodiscard]] RowLaw<grip, OneRow, double> law(std::size_t row) const {
    return law_of(row, rows_[row], kicks_[solver_.ends_[row].a], kicks_[solver_.ends_[row].b], kicks_[fixed_]);
  }

  [[nodiscard]] bool ends_on_body(std::size_t row) const {
    return solver_.ends_[row].b >= island_.size && solver_.ends_[row].b < fixed_;
  }

  [[nodiscard]] RowLaw<grip, OneRow, double> law_of(std::size_t row, Constraint<double>& constraint, Kick<double>& a,
                                                    Kick<double>& b, Kick<double>& fixed) const {
    if (ends_on_body(row)) return {{}, constraint, a, fixed, &b, solver_.levers_[row]};
    return {{}, constraint, a, b};
  }

  [[nodiscard]] std::uint32_t place_of_second(const Row& row) const {
    if (row.with_disc()) return solver_.place_of_[row.b];
    const std::vector<Index>& bodies = solver_.bodies_;
    return island_.size +
           static_cast<std::uint32_t>(std::ranges::find(bodies, tick_.surface(row).body) - bodies.begin());
  }

  /// What the impulses have added to the velocity of a row's surface.
  [[nodiscard]] Vec2 give_of(std::size_t row) const {
    return ends_on_body(row) ? tick_.surface(*island_.rows[row]).yield.lever * kicks_[solver_.ends_[row].b].x : Vec2{};
  }

  [[nodiscard]] double room_of(const Row& row) const {
    return (allowance(tick_, row, island_) + row.curve) / tick_.length;
  }

  [[nodiscard]] Vec2 velocity_of(Index member) const {
    const Kick<double>& kick = kicks_[solver_.place_of_[member]];
    return tick_.members[member].velocity + Vec2{kick.x, kick.y};
  }

  /// How much further a tie's second party flies than its first, L.
  [[nodiscard]] Vec2 shift_across(const Row& row) const {
    return ((row.with_disc() ? velocity_of(row.b) : Vec2{}) - velocity_of(row.a)) * tick_.length;
  }

  void apply_impulses() {
    for (Kick<double>& kick : kicks_) kick = {.inverse_mass = kick.inverse_mass};
    for (std::size_t i = 0; i < rows_.size(); ++i) law(i).warm_start();
    momentum_ = {};
    solver_.earlier_ = kicks_;
  }

  /// Returns whether the sweeps have converged.
  bool relax(double enough) {
    for (int sweep = 0; sweep < tuning::sweeps_per_look; ++sweep) {
      const double factor = momentum_.factor;
      for (std::size_t i = 0; i < fixed_; ++i) {
        Kick<double>& now = kicks_[i];
        const Kick<double> before = std::exchange(solver_.earlier_[i], now);
        now.x += (now.x - before.x) * factor;
        now.y += (now.y - before.y) * factor;
        now.rim += (now.rim - before.rim) * factor;
      }
      double residual = 0;
      for (std::size_t i = 0; i < rows_.size(); ++i) residual += law(i).relax(factor);
      momentum_.follow(residual);
      if (std::sqrt(residual) * top_inverse_mass_ <= enough) return true;
    }
    return false;
  }

  /// Elimination takes the bounds of friction from its last step. Where those swing, it has found no answer.
  [[nodiscard]] bool keeps_to_friction() const {
    double load = 0;
    double excess = 0;
    for (const Constraint<double>& row : rows_) {
      load = greater(load, row.normal.now);
      excess = greater(excess, std::abs(row.tangent.now) - row.friction * row.normal.now);
    }
    return excess <= tuning::friction_excess * load;
  }

  [[nodiscard]] double energy_of_kicks() const {
    double twice = 0;
    for (std::size_t i = 0; i < fixed_; ++i) {
      const Kick<double>& kick = kicks_[i];
      twice += (kick.x * kick.x + kick.y * kick.y + kick.rim * kick.rim / 2) / kick.inverse_mass;
    }
    return twice / 2;
  }

  /// The factor on all impulses at which the dual objective is least. The exact impulses make that objective negative,
  /// and any that do so add no energy. They are those for which this factor is over a half.
  [[nodiscard]] double best_scale() const {
    double slope = 0;
    for (const Constraint<double>& row : rows_)
      slope += row.normal.now * row.opening + row.tangent.now * row.slip + row.rolling.now * row.roll;
    const double energy = energy_of_kicks();
    return energy > 0 ? -slope / (2 * energy) : 1;
  }

  void scale_by(double factor) {
    for (Constraint<double>& row : rows_) {
      for (Unknown<double>* impulse : {&row.normal, &row.tangent, &row.rolling})
        impulse->before = impulse->now = factor > 0 ? impulse->now * factor : 0;
    }
    apply_impulses();
  }

  /// The line search: scales all impulses by the one factor at which their errors do no work.
  void scale_impulses() {
    double work = 0;
    for (std::size_t i = 0; i < rows_.size(); ++i) work += rows_[i].normal.now * law(i).opening();
    const double more = scaling_for(work, 2 * energy_of_kicks());
    for (std::size_t i = 0; i < rows_.size(); ++i) law(i).scale(more);
    for (std::size_t i = 0; i < fixed_; ++i) {
      for (const auto field : {&Kick<double>::x, &Kick<double>::y, &Kick<double>::rim}) {
        const double change = kicks_[i].*field * more;
        kicks_[i].*field += change;
        solver_.earlier_[i].*field += change;
      }
    }
  }

  /// Sets the rows' curvature for the flights that the impulses now give. Returns the most that this matters, L/T.
  double aim_again() {
    double change = 0;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      Row& row = *island_.rows[i];
      if (!row.with_disc() && row.tie == absent && tick_.surface(row).partner < first_part) continue;
      const Vec2 velocity = velocity_of(row.a);
      if (row.tie != absent) {
        row.curve = curve_of_tie(tick_, row, shift_across(row));
      } else if (row.with_disc()) {
        const double distance = tick_.members[row.a].radius + tick_.members[row.b].radius;
        row.curve =
            strict_ ? 0
                    : convex_room(row.gap, distance, cross(row.normal, velocity_of(row.b) - velocity) * tick_.length);
      } else {
        aim_at_surface(tick_, row, (velocity - give_of(i)) * tick_.length);
        if (flat_) row.curve = greater(row.curve, 0.0);
      }
      const double opening = dot(row.normal, free_velocity_across(tick_, row)) + room_of(row);
      const double difference = opening - std::exchange(rows_[i].opening, opening);
      if (rows_[i].normal.now > rows_[i].least || law(i).opening() < 0) change = greater(change, std::abs(difference));
    }
    return change;
  }

  /// The sum of the velocities of a row's surface before and after the impulses.
  [[nodiscard]] Vec2 arrival_and_departure(std::size_t number) const {
    const Row& row = *island_.rows[number];
    if (!ends_on_body(number)) return tick_.present_motion(row).velocity * 2;
    const Surface& surface = tick_.surface(row);
    const double gain = tick_.bodies[surface.body].acceleration * tick_.members[row.a].interval;
    return surface.velocity * 2 + give_of(number) - surface.yield.lever * gain;
  }

  /// A force that bends a path does no work over the interval, but an impact absorbs as much as it changes.
  [[nodiscard]] bool is_smooth() const {
    const auto arrival = [&](Index member) { return tick_.arrival_of(tick_.members[member]); };
    double absorbed = 0;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      const Row* row = island_.rows[i];
      const Vec2 other = row->with_disc() ? arrival(row->b) + velocity_of(row->b) : arrival_and_departure(i);
      absorbed += row->impulse.normal * dot(row->normal, arrival(row->a) + velocity_of(row->a) - other);
      // A surface that carries a disc evenly changes nothing, and what it seems to absorb is the tick's error.
      if (row->with_disc() || other == Vec2{}) continue;
      const Vec2 carried = velocity_of(row->a) - tick_.members[row->a].velocity;
      absorbed -= tuning::carrying_error * row->impulse.normal * norm(carried);
    }
    double change = 0;
    for (const Index member : island_.members) {
      const Vec2 difference = velocity_of(member) - arrival(member);
      change += dot(difference, difference) / tick_.members[member].inverse_mass;
    }
    return absorbed < tuning::abrupt_share * change;
  }

  PreciseSolver& solver_;
  Tick& tick_;
  Island& island_;
  std::vector<Kick<double>>& kicks_;
  std::vector<Constraint<double>>& rows_;
  std::uint32_t fixed_ = 0;  ///< The place of the last kick.
  Momentum momentum_;
  bool strict_ = false;     ///< Discs keep to their sides of the plane between them, which no change of aim can spoil.
  bool flat_ = false;       ///< The inside of an arc counts as its tangent.
  double top_speed_ = 0;    ///< Of a party, before any impulse, L/T.
  double top_arrival_ = 0;  ///< The top speed of a member's last flight, L/T.
  double top_inverse_mass_ = 0;
  double mass_ratio_ = 1;  ///< Of the heaviest disc to the lightest.
  double unit_speed_ = 0;  ///< The least radius in a tick, L/T.
  double goal_ = 0;        ///< An error that is as good as none, L/T.
};

void PreciseSolver::solve(Tick& tick, Island& island, bool strict) {
  CAROM_ASSERT(island.is_precise(), "only a small island is swept in double precision");
  island.solved = true;
  if (island.rows.empty()) return;
  with_grip(tick.grip, [&]<Grip grip>() { Run<grip>(*this, tick, island).solve(strict); });
}

bool PreciseSolver::eliminate(Tick& tick, Island& island) {
  return with_grip(tick.grip, [&]<Grip grip>() {
    Run<grip> run(*this, tick, island);
    if (!run.eliminate()) return false;
    const auto errors = run.find_errors();
    run.finish(errors);
    return island.solved = errors.normal <= tuning::loose_error * run.unit_speed();
  });
}

}  // namespace carom::core
