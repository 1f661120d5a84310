#include "core/pile/elimination.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "core/state/tuning.hpp"

namespace carom::core {

double Elimination::Spring::along(std::span<const double> vector) const {
  double sum = 0;
  for (std::uint32_t i = 0; i < terms; ++i) sum += factors[i] * vector[places[i]];
  return sum;
}

void Elimination::Spring::add_to(std::span<double> vector, double amount) const {
  for (std::uint32_t i = 0; i < terms; ++i) vector[places[i]] += factors[i] * amount;
}

void Elimination::Spring::follow_load(bool first) {
  if (friction == 0) {
    least = row->least;
    most = row->most;
    return;
  }
  const double limit = friction * greater(row->normal.now, 0.0);
  const double lack = first ? 0 : limit - most;
  // In a wedge, more friction means less load, so with whole steps the two would swing ever wider. The bounds still
  // fall at once, since friction must not outlast its load.
  if (lack * std::exchange(last_lack, lack) < 0) relaxation /= 2;
  most = limit - (1 - relaxation) * greater(lack, 0.0);
  least = -most;
}

void Elimination::add_springs(const Problem& problem, std::size_t number, Grip grip) {
  Constraint<double>& row = problem.rows[number];
  const Ends ends = problem.ends[number];
  const Levers& levers = problem.levers[number];
  const std::size_t discs = problem.kicks.size() - 1;
  using Factors = std::array<double, 3>;
  const auto add = [&](Unknown<double>& impulse, double friction, double speed, Factors of_a, Factors of_b,
                       double lever) {
    if (ends.b >= problem.first_obstacle) of_b = {lever, 0, 0};
    Spring& spring = springs_.emplace_back(Spring{&impulse, &row, friction, speed});
    for (const auto& [disc, factors] : {std::pair{ends.a, of_a}, std::pair{ends.b, of_b}}) {
      for (std::uint32_t i = 0; i < factors.size() && disc < discs; ++i) {
        if (factors[i] == 0) continue;
        spring.places[spring.terms] = matrix_.place(disc) + i;
        spring.factors[spring.terms++] = factors[i];
      }
    }
  };
  const double x = row.normal_x;
  const double y = row.normal_y;
  add(row.normal, 0, row.opening, {-x, -y, 0}, {x, y, 0}, levers.normal);
  if (grip >= Grip::sliding && row.friction > 0)
    add(row.tangent, row.friction, row.slip, {y, -x, -1}, {-y, x, -1}, levers.tangent);
  if (grip == Grip::rolling && row.rolling_friction > 0)
    add(row.rolling, row.rolling_friction, row.roll, {0, 0, -row.lever}, {0, 0, 1 - row.lever}, levers.rolling);
}

bool Elimination::solve(const Problem& problem, Grip grip, double goal) {
  const std::span<const Kick<double>> kicks = problem.kicks;
  const auto discs = static_cast<std::uint32_t>(kicks.size() - 1);
  const std::uint32_t freedoms = grip == Grip::smooth ? 2 : 3;
  const double cost = matrix_.lay_out(discs, problem.ends, freedoms);
  const double affordable = (tuning::elimination_budget + tuning::elimination_per_disc * discs) / cost;
  if (affordable < tuning::least_newton_steps) return false;
  tries_ = static_cast<std::uint32_t>(lesser(affordable, tuning::most_newton_steps));

  masses_.resize(std::size_t{discs} * freedoms);
  kicks_.resize(masses_.size());
  double total = 0;
  double lightest = never;
  for (std::uint32_t disc = 0; disc < discs; ++disc) {
    const double mass = 1 / kicks[disc].inverse_mass;
    const std::array kick{kicks[disc].x, kicks[disc].y, kicks[disc].rim};
    for (std::uint32_t i = 0; i < freedoms; ++i) {
      masses_[matrix_.place(disc) + i] = i < 2 ? mass : mass / 2;
      kicks_[matrix_.place(disc) + i] = kick[i];
    }
    total += mass;
    lightest = lesser(lightest, mass);
  }
  double stiffness = std::sqrt(total) * std::sqrt(lightest);
  springs_.clear();
  for (std::size_t i = 0; i < problem.rows.size(); ++i) add_springs(problem, i, grip);

  for (int steps = 0; steps < tuning::elimination_steps; ++steps) {
    stiffness *= stiffness < tuning::enough_stiffness * discs * total ? tuning::stiffening : tuning::late_stiffening;
    stiffness = lesser(stiffness, tuning::most_stiffness * lightest);
    for (Spring& spring : springs_) {
      spring.follow_load(steps == 0);
      spring.pull = spring.impulse->now - stiffness * (spring.free_speed + spring.along(kicks_));
      if (steps > 0) continue;
      // A row that merely touches is taken to bear a load. Newton's method would find those of a stack one at a time.
      const bool touches = spring.friction == 0 && spring.pull >= spring.least;
      spring.elastic = touches || (spring.impulse->now > spring.least && spring.impulse->now < spring.most);
    }
    predict(stiffness);
    if (!balance(stiffness, goal)) return steps > 0;
    double change = 0;
    for (const Spring& spring : springs_) {
      const double impulse = spring.bounded(spring.pull);
      change = greater(change, std::abs(impulse - spring.impulse->now));
      *spring.impulse = {impulse, impulse};
    }
    // A spring's change of impulse over its stiffness is the speed that it has left.
    const auto keeps_to_friction = [&](const Spring& spring) {
      const double limit = spring.friction * greater(spring.row->normal.now, 0.0);
      const double error = std::abs(lesser(std::abs(spring.pull), limit) - std::abs(spring.impulse->now));
      return spring.friction == 0 || error <= tuning::friction_goal * goal * spring.row->mass;
    };
    if (change <= goal * stiffness && std::ranges::all_of(springs_, keeps_to_friction)) break;
  }
  return true;
}

void Elimination::predict(double stiffness) {
  step_.resize(masses_.size());
  for (std::size_t i = 0; i < masses_.size(); ++i) step_[i] = -masses_[i] * kicks_[i];
  for (const Spring& spring : springs_)
    spring.add_to(step_, spring.elastic ? spring.pull : spring.bounded(spring.impulse->now));
  factorise(stiffness);
  find_step();
  take_step(stiffness, 1);
}

void Elimination::find_step() {
  matrix_.solve(step_);
  for (Spring& spring : springs_) spring.rate = spring.along(step_);
}

void Elimination::take_step(double stiffness, double share) {
  // The pulls are carried along, since a stiff spring would magnify the rounding of its speed.
  for (Spring& spring : springs_) spring.pull -= share * stiffness * spring.rate;
  for (std::size_t i = 0; i < kicks_.size(); ++i) kicks_[i] += share * step_[i];
}

bool Elimination::find_imbalance(double goal) {
  loads_.assign(masses_.size(), 0);
  for (std::size_t i = 0; i < masses_.size(); ++i) step_[i] = -masses_[i] * kicks_[i];
  for (const Spring& spring : springs_) {
    const double impulse = spring.bounded(spring.pull);
    if (impulse == 0) continue;
    spring.add_to(step_, impulse);
    for (std::uint32_t i = 0; i < spring.terms; ++i) loads_[spring.places[i]] += std::abs(impulse);
  }
  constexpr double rounding = 0x1p-48;
  for (std::size_t i = 0; i < masses_.size(); ++i) {
    if (!(std::abs(step_[i]) <= goal * masses_[i] + rounding * loads_[i])) return false;
  }
  return true;
}

void Elimination::factorise(double stiffness) {
  matrix_.reset(masses_);
  for (const Spring& spring : springs_) {
    for (std::uint32_t i = 0; i < spring.terms && spring.elastic; ++i) {
      for (std::uint32_t j = 0; j < spring.terms; ++j)
        matrix_.add(spring.places[i], spring.places[j], stiffness * spring.factors[i] * spring.factors[j]);
    }
  }
  matrix_.factorise(masses_);
}

double Elimination::line_search(double stiffness) {
  // The energy's slope rises in straight pieces, which meet where a spring comes to one of its bounds.
  double curvature = 0;
  for (std::size_t i = 0; i < masses_.size(); ++i) curvature += masses_[i] * step_[i] * step_[i];
  const double inertia = curvature;
  kinks_.clear();
  for (const Spring& spring : springs_) {
    const double rate = stiffness * spring.rate;
    if (rate == 0 || spring.least == spring.most) continue;
    if (spring.elastic) curvature += rate * spring.rate;
    const double last = spring.pull - rate;
    const bool stays = spring.elastic ? last > spring.least && last < spring.most
                                      : spring.bounded(last) == spring.bounded(spring.pull);
    if (stays) continue;
    const double enters = (spring.pull - (rate > 0 ? spring.most : spring.least)) / rate;
    const double leaves = (spring.pull - (rate > 0 ? spring.least : spring.most)) / rate;
    if (!spring.elastic && enters >= 0 && enters < 1) kinks_.emplace_back(enters, rate * spring.rate);
    if ((spring.elastic || enters >= 0) && leaves < 1) kinks_.emplace_back(leaves, -rate * spring.rate);
  }
  std::ranges::make_heap(kinks_, std::greater{});
  double share = 0;
  double slope = -curvature;  // So it is, for Newton's step.
  for (; !kinks_.empty(); kinks_.pop_back()) {
    std::ranges::pop_heap(kinks_, std::greater{});
    const auto [place, change] = kinks_.back();
    if (slope + curvature * (place - share) >= 0) break;
    slope += curvature * (place - std::exchange(share, place));
    curvature = greater(curvature + change, inertia);
  }
  return lesser(share - slope / curvature, 1.0);
}

bool Elimination::balance(double stiffness, double goal) {
  while (!find_imbalance(goal)) {
    bool changed = false;
    for (Spring& spring : springs_) {
      const bool elastic = spring.pull > spring.least && spring.pull < spring.most;
      changed |= std::exchange(spring.elastic, elastic) != elastic;
    }
    if (tries_ == 0) return false;
    --tries_;
    if (changed) factorise(stiffness);
    find_step();
    const double share = line_search(stiffness);
    take_step(stiffness, share);
  }
  return true;
}

}  // namespace carom::core
