#include <algorithm>
#include <tuple>

#include "carom/measures.hpp"
#include "core/world/world_state.hpp"
#include "text/text.hpp"

namespace carom {

Result<World> only_kind(const World& world, std::string_view kind) {
  const std::vector<std::string> names = world.kind_names();
  const auto wanted = static_cast<std::size_t>(std::ranges::find(names, kind) - names.begin());
  if (wanted == names.size()) {
    return invalid({"nothing has the kind ", in_quotes(kind),
                    suggestion(kind, std::vector<std::string_view>(names.begin() + 1, names.end()))});
  }
  World part = world;
  state_of(part).engine.release();
  const std::vector<DiscId> ids = world.ids();
  const std::vector<std::uint16_t> kinds = world.kinds();
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (kinds[i] != wanted) std::ignore = part.remove(ids[i]);
  }
  return part;
}

}  // namespace carom
