#include "core/event_loop.hpp"
#include "core/flight_search.hpp"

namespace carom::core {

const Kernel& avx2_free_flight() { return kernel_for<FlightSearch<FourLanes>>; }

}  // namespace carom::core
