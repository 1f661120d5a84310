#include "scene/fill/velocities.hpp"

#include <cmath>

#include "core/base/compensated_sum.hpp"

namespace carom {
namespace {

using core::CompensatedSum;

void remove_drift(std::span<Disc> discs) {
  CompensatedSum mass;
  CompensatedSum momentum_x;
  CompensatedSum momentum_y;
  for (const Disc& disc : discs) {
    mass.add(disc.mass);
    momentum_x.add(disc.mass * disc.vx);
    momentum_y.add(disc.mass * disc.vy);
  }
  const Vec2 drift{momentum_x.value() / mass.value(), momentum_y.value() / mass.value()};
  for (Disc& disc : discs) {
    disc.vx -= drift.x;
    disc.vy -= drift.y;
  }
}

void scale_to_energy(std::span<Disc> discs, double energy) {
  CompensatedSum present;
  for (const Disc& disc : discs) present.add(disc.mass * ((disc.vx * disc.vx) + (disc.vy * disc.vy)) / 2);
  const double scale = std::sqrt(energy / present.value());
  for (Disc& disc : discs) {
    disc.vx *= scale;
    disc.vy *= scale;
  }
}

void draw_maxwell(double temperature, Random& random, std::span<Disc> discs) {
  if (discs.size() < 2 || temperature == 0) return;
  for (Disc& disc : discs) {
    const Vec2 normal = random.normal();
    disc.vx = normal.x / std::sqrt(disc.mass);
    disc.vy = normal.y / std::sqrt(disc.mass);
  }
  remove_drift(discs);
  // Fixing the momentum takes two of the 2N degrees of freedom, each worth kT/2.
  scale_to_energy(discs, static_cast<double>(discs.size() - 1) * temperature);
}

}  // namespace

void draw_velocities(const Fill& fill, Random random, std::span<Disc> discs) {
  if (fill.temperature) {
    draw_maxwell(*fill.temperature, random, discs);
  } else if (fill.speed.high > 0) {
    for (Disc& disc : discs) {
      const double speed = random.uniform(fill.speed);
      const Vec2 direction = random.direction();
      disc.vx = speed * direction.x;
      disc.vy = speed * direction.y;
    }
  }
}

}  // namespace carom
