#pragma once

#include <cstdint>
#include <vector>

#include "carom/result.hpp"
#include "io/output_file.hpp"

namespace carom {

/// `pixels` are RGBA with straight alpha, top row first. An opaque picture is stored without its alpha.
Result<void> write_png(std::vector<std::uint8_t> pixels, int width, int height, OutputFile& file);

}  // namespace carom
