#include "core/loop/event_loop.hpp"
#include "core/motion/falling.hpp"
#include "core/motion/on_cloth.hpp"

namespace carom::core {

const Kernel& falling() { return kernel_for<Falling>; }
const Kernel& on_cloth() { return kernel_for<OnCloth>; }

}  // namespace carom::core
