#pragma once

#include <cstdint>
#include <span>

#include "render/draw_list.hpp"

namespace carom {

/// Does what `rasterize` does, by bands on up to `threads` threads; 0 means one per core. The pixels are the same for
/// any number.
void rasterize_threaded(const DrawList& list, std::span<std::uint8_t> pixels, unsigned threads = 0);

}  // namespace carom
