#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "carom/result.hpp"
#include "scene/fill/group.hpp"
#include "scene/fill/taken_space.hpp"

namespace carom {

/// How full one group's plot is to be, counting every group that lies within it.
struct Crowding {
  const Group* group = nullptr;
  double fraction = 0;  ///< The area of the discs over the area that obstacles leave free.
  /// The same for discs of about this group's size, in the room that far larger ones leave. Far smaller ones slip
  /// into the gaps, so this is what decides how they can be placed.
  double among_peers = 0;
  bool peers_equal = true;  ///< They all have one radius.
  bool shared = false;      ///< Other groups lie within the plot.
  bool obstructed = false;
};

/// One for each group, in order.
[[nodiscard]] std::vector<Crowding> measure_crowding(std::span<const Group> groups, const TakenSpace& taken);

/// "fill[0]: 500 discs do not fit: they would cover 0.95 of the box; ", and then what is possible.
[[nodiscard]] Error does_not_fit(const Crowding& crowding, std::string_view possible);

/// An area fraction for a message.
[[nodiscard]] std::string fraction_text(double fraction);

}  // namespace carom
