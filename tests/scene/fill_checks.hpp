#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>
#include <vector>

#include "scene/fill/fill.hpp"
#include "scene/refusal.hpp"

namespace carom {

inline Box periodic_box(double width, double height) { return {width, height, Boundary::periodic, Boundary::periodic}; }

/// The fills in a square that they cover this fraction of.
inline Scene square_at(double fraction, Boundary boundary, std::vector<Fill> fills) {
  double area = 0;
  for (const Fill& fill : fills) {
    const auto [low, high] = fill.radius;
    area += static_cast<double>(fill.count) * std::numbers::pi * (low * low + low * high + high * high) / 3;
  }
  const double side = std::sqrt(area / fraction);
  return {.box = Box{side, side, boundary, boundary}, .fill = std::move(fills)};
}

inline double distance_in(const Scene& scene, double x, double y) {
  if (scene.box && scene.box->x_boundary == Boundary::periodic) x = std::remainder(x, scene.box->width);
  if (scene.box && scene.box->y_boundary == Boundary::periodic) y = std::remainder(y, scene.box->height);
  return std::sqrt(x * x + y * y);
}

inline bool touches_obstacle(const Scene& scene, const Disc& disc) {
  for (const Peg& peg : scene.pegs) {
    if (distance_in(scene, disc.x - peg.x, disc.y - peg.y) < disc.radius + peg.radius) return true;
  }
  return std::ranges::any_of(scene.segments, [&](const Segment& segment) {
    const Vec2 span{segment.to.x - segment.from.x, segment.to.y - segment.from.y};
    const Vec2 offset{disc.x - segment.from.x, disc.y - segment.from.y};
    const double along =
        std::clamp((offset.x * span.x + offset.y * span.y) / (span.x * span.x + span.y * span.y), 0.0, 1.0);
    return distance_in(scene, offset.x - along * span.x, offset.y - along * span.y) < disc.radius;
  });
}

inline bool is_inside(const Scene& scene, const Fill& fill, const Disc& disc) {
  const Region region = fill.region ? *fill.region : Region{.to = {scene.box->width, scene.box->height}};
  const auto within = [&](double centre, double low, double high, bool periodic) {
    const double margin = periodic && !fill.region ? 0 : disc.radius * (1 - 1e-11);
    return centre >= low + margin && centre <= high - margin;
  };
  return within(disc.x, region.from.x, region.to.x, scene.box && scene.box->x_boundary == Boundary::periodic) &&
         within(disc.y, region.from.y, region.to.y, scene.box && scene.box->y_boundary == Boundary::periodic);
}

/// Sweeps along x from each disc to the smaller ones in its reach. `slack` is a share of the contact distance.
inline testing::AssertionResult none_overlap(const Scene& scene, std::vector<Disc> discs, double slack) {
  std::ranges::sort(discs, {}, &Disc::x);
  const std::size_t count = discs.size();
  for (std::size_t i = 0; i < count; ++i) {
    for (const std::size_t stride : {std::size_t{1}, count - 1}) {
      for (std::size_t j = (i + stride) % count; j != i; j = (j + stride) % count) {
        const Disc& a = discs[i];
        const Disc& b = discs[j];
        if (distance_in(scene, a.x - b.x, 0) > 2 * a.radius) break;
        if (distance_in(scene, a.x - b.x, a.y - b.y) < (a.radius + b.radius) * (1 - slack)) {
          return testing::AssertionFailure() << "two discs overlap near " << a.x << ", " << a.y;
        }
      }
    }
  }
  return testing::AssertionSuccess();
}

/// Whether the fills are placed as asked: all there, of the right sizes, inside, and clear of everything.
inline testing::AssertionResult fits(const Scene& scene, double slack = 0) {
  const Result<std::vector<Disc>> discs = place_discs(scene);
  if (!discs) return testing::AssertionFailure() << discs.error().message;
  std::size_t id = scene.discs.size();
  for (const Fill& fill : scene.fill) {
    for (const std::size_t end = id + fill.count; id < end; ++id) {
      const Disc& disc = discs->at(id);
      if (disc.radius < fill.radius.low || disc.radius > fill.radius.high) {
        return testing::AssertionFailure() << id << " has the wrong radius";
      }
      if (!is_inside(scene, fill, disc)) return testing::AssertionFailure() << id << " is outside";
      if (touches_obstacle(scene, disc)) return testing::AssertionFailure() << id << " is on an obstacle";
    }
  }
  if (id != discs->size()) return testing::AssertionFailure() << "too many discs";
  return none_overlap(scene, *discs, slack);
}

}  // namespace carom
