#include <cstdlib>
#include <stdexcept>

#include "carom/result.hpp"

namespace carom::detail {

void raise([[maybe_unused]] const Error& error) {
#ifdef __cpp_exceptions
  throw std::runtime_error(error.message);
#else
  std::abort();
#endif
}

}  // namespace carom::detail
