#include "core/loop/event_loop.hpp"
#include "core/loop/general_path.hpp"

namespace carom::core {

const Kernel& general_kernel() { return kernel_for<GeneralPath>; }

}  // namespace carom::core
