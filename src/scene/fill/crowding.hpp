#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "carom/result.hpp"
#include "scene/fill/group.hpp"
#include "scene/fill/taken_space.hpp"

namespace carom {

/// Says how full one group's region is to be, counting every group that lies within it.
struct Crowding {
  const Group* group = nullptr;
  double fraction = 0;  ///< The area of the discs over the area that obstacles leave free.
  /// The same fraction for discs of about this group's size, in the room that far larger ones leave. Far smaller ones
  /// slip into the gaps, so this is what decides how they can be placed.
  double among_peers = 0;
  bool peers_equal = true;  ///< All the discs of about this size have one radius.
  bool shared = false;      ///< Other groups lie within the region.
  bool obstructed = false;
};

/// Measures each group's crowding, in the groups' order.
[[nodiscard]] std::vector<Crowding> measure_crowding(std::span<const Group> groups, const TakenSpace& taken);

/// Makes the error "fill[0]: cannot fit 500 discs, which need ...; ", which ends with what is `possible`.
[[nodiscard]] Error does_not_fit(const Crowding& crowding, std::string_view possible);

/// Rounds an area fraction for a message.
[[nodiscard]] std::string fraction_text(double fraction);

}  // namespace carom
