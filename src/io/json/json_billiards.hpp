#pragma once

#include "io/json/json_fields.hpp"
#include "io/json/json_reader.hpp"

namespace carom {

void read_spin(const Field& field, Spin& spin);

/// Reads `table` and `rack` from the root. Call it before the keys that may override the table's values.
void read_table(const Field& root, SceneDocument& document);

/// Reads the root's other keys that need cloth, lists aside.
void read_cloth(const Field& root, Scene& scene);

/// Refuses a listed ball that lies off the table that the document names, as one placed in centimetres would.
Result<void> check_balls_on_table(const SceneDocument& document);

}  // namespace carom
