#pragma once

#include "core/state/obstacles.hpp"

namespace carom::core {

/// Cuts an obstacle into its smooth parts, in its listed place. Sides come before ends.
std::vector<ObstaclePart> parts_of(const ObstacleShape& shape);

Party party_of(const ObstacleShape& shape);

/// The shape, moved by `offset`.
ObstacleShape shifted(ObstacleShape shape, Vec2 offset);

/// Whether a point lies inside a polygon's outline, which leaves out its padding.
bool encloses(const Polygon& polygon, Vec2 point);

}  // namespace carom::core
