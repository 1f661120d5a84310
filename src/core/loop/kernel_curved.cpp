#include "core/loop/event_loop.hpp"
#include "core/motion/falling.hpp"

namespace carom::core {

const Kernel& falling() { return kernel_for<Falling>; }

}  // namespace carom::core
