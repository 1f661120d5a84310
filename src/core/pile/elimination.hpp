#pragma once

#include <array>
#include <span>
#include <utility>
#include <vector>

#include "core/pile/envelope.hpp"

namespace carom::core {

/// Solves an island's rows by the method of multipliers: each row is a stiff spring about its present impulse, Newton's
/// method finds where the springs balance, and their forces are the next impulses. Unlike sweeps, it is not slowed by
/// tall stacks or unequal masses. Each step takes the bounds of friction from the one before.
class Elimination {
 public:
  struct Problem {
    std::span<Constraint<double>> rows;
    std::span<const Ends> ends;
    std::span<const Levers> levers;
    std::span<const Kick<double>> kicks;  ///< They give the masses: of the discs, of free obstacles, and a fixed one.
    std::uint32_t first_obstacle;
  };

  /// `goal` is the error that will do, L/T. Returns whether it has set the rows' impulses, which it does not if the
  /// first step would be over budget.
  bool solve(const Problem& problem, Grip grip, double goal);

 private:
  /// One unknown impulse, and the speed that it acts on as a sum over the discs' unknowns.
  struct Spring {
    Unknown<double>* impulse;
    const Constraint<double>* row;
    double friction;  ///< Its bounds over the row's normal impulse. It is zero for that impulse itself.
    double free_speed;
    std::uint32_t terms = 0;
    std::array<std::uint32_t, 6> places;
    std::array<double, 6> factors;
    double least = 0;
    double most = 0;
    double last_lack = 0;   ///< How far its bounds were from Coulomb's, before they last moved.
    double relaxation = 1;  ///< The share of that way by which they rise. It halves whenever they turn back.
    double pull = 0;        ///< Its impulse, if it had no bounds.
    double rate = 0;        ///< How much faster it gets along Newton's step, L/T.
    bool elastic = false;   ///< It was within its bounds when the matrix was made.

    [[nodiscard]] double bounded(double value) const { return lesser(greater(value, least), most); }
    [[nodiscard]] double along(std::span<const double> vector) const;
    void add_to(std::span<double> vector, double amount) const;
    /// Moves its bounds towards those that the row's normal impulse now gives.
    void follow_load(bool first);
  };

  void add_springs(const Problem& problem, std::size_t number, Grip grip);
  /// Takes the step that would balance the springs if none changed between elastic and bounded. Few do.
  void predict(double stiffness);
  /// Turns the forces in `step_` into Newton's step.
  void find_step();
  void take_step(double stiffness, double share);
  /// Finds where the springs balance. Returns false if the budget ran out first.
  bool balance(double stiffness, double goal);
  /// Sets `step_` to the forces that are out of balance, and returns whether they are all negligible.
  bool find_imbalance(double goal);
  void factorise(double stiffness);
  /// The share of Newton's step at which the energy is least.
  [[nodiscard]] double line_search(double stiffness);

  Envelope matrix_;
  std::vector<Spring> springs_;
  std::vector<double> masses_;  ///< These four are by unknown.
  std::vector<double> kicks_;
  std::vector<double> step_;
  std::vector<double> loads_;
  std::vector<std::pair<double, double>> kinks_;  ///< A share of the step, and what it adds to the energy's curvature.
  std::uint32_t tries_ = 0;                       ///< The steps of Newton's method that are left.
};

}  // namespace carom::core
