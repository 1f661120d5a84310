#include "core/loop/event_loop.hpp"
#include "core/loop/weightless_path.hpp"
#include "core/pile/relaxation.hpp"

namespace carom::core {

const Kernel& avx2_free_flight() { return kernel_for<FlightSearch<FourLanes>>; }

const Kernel& avx2_weightless() { return kernel_for<WeightlessPath<FourLanes>>; }

const RelaxationKernel& avx2_relaxation() { return Relaxation<FourLanes>::kernel; }

}  // namespace carom::core
