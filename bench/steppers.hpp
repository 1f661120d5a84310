#pragma once

#include <memory>
#include <vector>

#include "carom/geometry.hpp"

// These are engines that a frame loop could use, each set up for frictionless elastic discs in a walled square.
namespace carom::bench {

class Stepper {
 public:
  virtual ~Stepper() = default;
  virtual void step(double duration) = 0;
  [[nodiscard]] virtual std::vector<Disc> discs() const = 0;
};

using MakeStepper = std::unique_ptr<Stepper> (*)(const std::vector<Disc>& discs, double side);

/// Carom runs on one thread, and is read out after every step, as a frame would be.
std::unique_ptr<Stepper> carom_stepper(const std::vector<Disc>& discs, double side);
/// The usual canvas tutorial moves every disc, and then tests every pair.
std::unique_ptr<Stepper> all_pairs_stepper(const std::vector<Disc>& discs, double side);
std::unique_ptr<Stepper> chipmunk_stepper(const std::vector<Disc>& discs, double side);
/// Chipmunk uses its spatial hash in place of the default tree, as its manual advises for many equal shapes.
std::unique_ptr<Stepper> hashed_chipmunk_stepper(const std::vector<Disc>& discs, double side);
std::unique_ptr<Stepper> box2d_stepper(const std::vector<Disc>& discs, double side);

}  // namespace carom::bench
