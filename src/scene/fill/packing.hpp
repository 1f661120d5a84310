#pragma once

#include <cstdint>
#include <vector>

#include "scene/fill/group.hpp"
#include "scene/fill/taken_space.hpp"

namespace carom {

/// Treats discs as soft springs that push each other apart, and moves them downhill with momentum.
class Packing {
 public:
  struct Overlaps {
    double energy = 0;   ///< The sum of the squared overlaps of the padded discs, as shares of the contact distance.
    double deepest = 0;  ///< The deepest of those overlaps.
  };

  Packing(const std::vector<GroupDisc>& discs, const TakenSpace& taken);

  /// The discs push as if their radii were `scale` times their own; the walls hold them at `wall_scale`.
  void resize(double scale, double wall_scale);
  /// Measures the overlaps. They may be understated unless the neighbours are fresh.
  Overlaps push();
  /// Moves the discs by the last push, and tells whether any has left its neighbours behind.
  bool move();
  void find_neighbours();
  /// Writes the positions to the discs. Returns false if one has been squeezed into a polygon.
  [[nodiscard]] bool store() const;

 private:
  struct SoftDisc {
    Vec2 position;
    Vec2 force;
    double radius = 0;  // The radius is already scaled by `resize`.
  };
  struct Motion {
    Vec2 velocity;
    Vec2 listed_at;
    double skin = 0;  // The distance that the disc may move before its neighbours are stale.
    double mass = 0;
    Range across;
    Range up;
  };
  struct Pair {
    std::uint32_t a;
    std::uint32_t b;
  };
  struct Contact {
    std::uint32_t soft_disc;
    Capsule obstacle;
  };

  const TakenSpace* taken_;
  std::vector<GroupDisc> discs_;
  std::vector<SoftDisc> soft_discs_;
  std::vector<Motion> motions_;
  std::vector<Pair> pairs_;
  std::vector<Contact> contacts_;
  double wall_scale_ = 1;
  double steps_downhill_ = 0;
};

}  // namespace carom
