#include "view_command.hpp"

namespace carom::cli {

Result<void> view_command(const ViewOptions& /*options*/) {
  return Error{ErrorKind::system,
               "this build has no window, because SDL2 was not found; install it (on Debian: libsdl2-dev) and build "
               "again, or make a clip with \"carom render\""};
}

}  // namespace carom::cli
