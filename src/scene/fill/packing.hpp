#pragma once

#include <cstdint>
#include <vector>

#include "scene/fill/group.hpp"
#include "scene/fill/taken_space.hpp"

namespace carom {

/// Discs as soft springs that push each other apart, and move downhill with momentum.
class Packing {
 public:
  struct Strain {
    double energy = 0;   ///< The sum of the squared overlaps of the padded discs, as shares of the contact distance.
    double deepest = 0;  ///< The deepest of them.
  };

  Packing(const std::vector<Loose>& discs, const TakenSpace& taken);

  /// The discs push as if their radii were `scale` times their own; the walls hold them at `wall_scale`.
  void resize(double scale, double wall_scale);
  /// Measures the overlaps. They may be understated unless the neighbours are fresh.
  Strain push();
  /// Moves the discs by the last push, and tells whether any has left its neighbours behind.
  bool move();
  void find_neighbours();
  /// Writes the positions to the discs.
  void store() const;

 private:
  struct Grain {
    Vec2 position;
    Vec2 force;
    double radius = 0;  // Scaled.
  };
  struct Motion {
    Vec2 velocity;
    Vec2 listed_at;
    double skin = 0;  // How far it may move before its neighbours are stale.
    double mass = 0;
    Range across;
    Range up;
  };
  struct Pair {
    std::uint32_t a;
    std::uint32_t b;
  };
  struct Contact {
    std::uint32_t grain;
    Capsule obstacle;
  };

  const TakenSpace* taken_;
  std::vector<Loose> discs_;
  std::vector<Grain> grains_;
  std::vector<Motion> motions_;
  std::vector<Pair> pairs_;
  std::vector<Contact> contacts_;
  double steps_downhill_ = 0;
};

}  // namespace carom
