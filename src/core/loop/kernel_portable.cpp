#include "core/loop/event_loop.hpp"
#include "core/motion/flight_search.hpp"

namespace carom::core {

const Kernel& portable_free_flight() { return kernel_for<FlightSearch<TwoLanes>>; }

}  // namespace carom::core
