#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "carom/result.hpp"
#include "scene/keys/key.hpp"

// Reads and writes any struct whose keys are declared as in scene/keys/.
namespace carom::keys {

/// Is called with each new item of a list under the root before the item is read, to change its defaults.
using PrepareItem = std::function<void(const Type& type, void* item)>;

/// Sets the members that the JSON names, appends to the lists, and leaves the rest as they are. It checks keys and
/// types, but not ranges.
[[nodiscard]] Result<void> read_object(std::string_view json, const Type& type, void* object,
                                       const PrepareItem& prepare);

/// Writes a document, with a line for each key of the root and for each item of its lists.
[[nodiscard]] std::string write_object(const Type& type, const void* object);

/// Writes one value on one line.
[[nodiscard]] std::string write_value(const Type& type, const void* value);

}  // namespace carom::keys
