#pragma once

#include <cassert>

/// States a promise that the engine makes to itself. It is checked in builds without NDEBUG, such as the sanitizers'.
/// Bad input never trips one: that gets an error.
#define CAROM_ASSERT(condition, promise) assert((condition) && (promise))
