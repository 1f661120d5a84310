#include "core/event_loop.hpp"
#include "core/gravity_motion.hpp"

namespace carom::core {

const Kernel& falling() { return kernel_for<Falling>; }

}  // namespace carom::core
