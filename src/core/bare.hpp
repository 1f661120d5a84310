#pragma once

namespace carom::core {

/// A bare build, for a small download, has no gravity, obstacles, records or pressure, and trusts its caller that discs
/// and edits are valid and may overlap.
#ifdef CAROM_BARE
inline constexpr bool bare = true;
#else
inline constexpr bool bare = false;
#endif

}  // namespace carom::core
