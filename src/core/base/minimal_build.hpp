#pragma once

namespace carom::core {

/// A minimal build, for a small download, has no gravity, obstacles, records or pressure, and trusts its caller
/// that discs and edits are valid and may overlap.
#ifdef CAROM_MINIMAL_BUILD
inline constexpr bool minimal_build = true;
#else
inline constexpr bool minimal_build = false;
#endif

}  // namespace carom::core
