#include "core/fast/rounds/stages.hpp"

namespace carom::core {

const RoundsKernel& portable_rounds() { return rounds_kernel_for<FourFloats, TwoLanes>; }

}  // namespace carom::core
