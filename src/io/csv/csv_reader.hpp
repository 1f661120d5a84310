#pragma once

#include <string_view>

#include "carom/result.hpp"
#include "carom/scene.hpp"

namespace carom {

/// Reads a scene of just the discs in a table, with their spins, angles and colours. `usual` stands in for missing
/// columns. An error names the line and the cause.
Result<Scene> parse_discs_csv(std::string_view text, const Disc& usual = {});

}  // namespace carom
