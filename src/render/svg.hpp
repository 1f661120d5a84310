#pragma once

#include <functional>
#include <string_view>

#include "render/draw_list.hpp"

namespace carom {

/// Hands an SVG document to `write`, piece by piece. Each disc is a `<circle>` and each line a `<line>`.
void write_svg(const DrawList& list, const std::function<void(std::string_view)>& write);

}  // namespace carom
