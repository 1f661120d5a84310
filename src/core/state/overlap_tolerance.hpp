#pragma once

namespace carom {

/// An overlap up to this share of the contact distance is rounding, and is accepted in a scene or an edit.
inline constexpr double overlap_tolerance = 1e-9;

}  // namespace carom
