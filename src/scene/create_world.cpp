#include <utility>
#include <vector>

#include "carom/world.hpp"
#include "core/world/make_world.hpp"
#include "scene/fill/fill.hpp"
#include "scene/validate.hpp"
#include "text/text.hpp"

namespace carom {

Result<World> World::create(const Scene& scene) {
  if (const Result<void> valid = validate(scene); !valid) return valid.error();
  Result<std::vector<Disc>> discs = place_discs(scene);
  if (!discs) return discs.error();
  Result<World> world = make_world(scene, std::move(*discs));
  if (!world || !scene.strike) return world;
  const Result<void> struck = world->strike(*scene.strike);
  if (!struck) return invalid({"strike: ", struck.error().message});
  return world;
}

}  // namespace carom
