#include "core/fast/rounds/stages.hpp"

namespace carom::core {

const RoundsKernel& avx2_rounds() { return rounds_kernel_for<EightFloats, FourLanes>; }

}  // namespace carom::core
