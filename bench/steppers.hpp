#pragma once

#include <memory>
#include <vector>

#include "carom/geometry.hpp"

// Engines that a frame loop could use, each set up for frictionless elastic discs in a walled square.
namespace carom::bench {

class Stepper {
 public:
  virtual ~Stepper() = default;
  virtual void step(double duration) = 0;
  [[nodiscard]] virtual std::vector<Disc> discs() const = 0;
};

using MakeStepper = std::unique_ptr<Stepper> (*)(const std::vector<Disc>& discs, double side);

/// On one thread, and read out after every step, as a frame would be.
std::unique_ptr<Stepper> carom_stepper(const std::vector<Disc>& discs, double side);
/// The canvas lesson: move everything, then test every pair.
std::unique_ptr<Stepper> all_pairs_stepper(const std::vector<Disc>& discs, double side);
std::unique_ptr<Stepper> chipmunk_stepper(const std::vector<Disc>& discs, double side);
/// With its spatial hash in place of the default tree, as its manual advises for many equal shapes.
std::unique_ptr<Stepper> hashed_chipmunk_stepper(const std::vector<Disc>& discs, double side);
std::unique_ptr<Stepper> box2d_stepper(const std::vector<Disc>& discs, double side);

}  // namespace carom::bench
