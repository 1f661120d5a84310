#pragma once

#include <optional>
#include <string>

#include "carom/billiards.hpp"
#include "carom/scene.hpp"
#include "scene/keys/key.hpp"

namespace carom {

/// What a scene's JSON says: the scene, and the keys that stand for parts of it.
struct SceneDocument {
  Scene scene;
  std::optional<std::string> table;
  std::optional<Rack> rack;
  std::optional<std::string> discs_file;  ///< Set if `discs` is a path, which the caller has yet to read.
};

namespace keys {

extern const Type& document_type;  ///< Describes a `SceneDocument`.
extern const Type& scene_type;     ///< Describes a `Scene`.
extern const Type& disc_type;      ///< Describes a `Disc`.

}  // namespace keys
}  // namespace carom
