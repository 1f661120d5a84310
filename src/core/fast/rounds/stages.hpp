#pragma once

#include "core/fast/rounds/exact_stages.hpp"
#include "core/fast/rounds/forecast_stages.hpp"

namespace carom::core {

/// Every stage is flattened, so that a copy compiled for AVX2 shares no code with the portable one.
template <class FloatLanes, class DoubleLanes, class Forecast = ForecastStages<FloatLanes>,
          class Exact = ExactStages<DoubleLanes>>
inline constexpr RoundsKernel rounds_kernel_for{Forecast::sketch,  Forecast::hits,       Forecast::exits,
                                                Forecast::sift,    Forecast::find_homes, Forecast::near_homes,
                                                Exact::time_pairs, Exact::collide};

}  // namespace carom::core
