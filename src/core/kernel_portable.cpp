#include "core/event_loop.hpp"
#include "core/flight_search.hpp"

namespace carom::core {

const Kernel& portable_free_flight() { return kernel_for<FlightSearch<TwoLanes>>; }

}  // namespace carom::core
