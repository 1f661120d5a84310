#pragma once

#include <filesystem>
#include <string>

#include "carom/checkpoint.hpp"
#include "io/checkpoint/checkpoint_sections.hpp"

// These are the steps of `to_checkpoint` and `load_checkpoint`, for a caller with sections of its own.
namespace carom {

[[nodiscard]] SectionWriter checkpoint_sections(const World& world, const Scene& scene);

/// Reads the whole file. An error does not name the file.
Result<std::string> read_checkpoint_bytes(const std::filesystem::path& path);
/// This also reports the reader's first fault, so read any other sections first.
Result<Checkpoint> read_checkpoint(SectionReader& sections);

void write_world(SectionWriter& sections, const World& world);
/// The world is of no use unless the reader's verdict is good.
[[nodiscard]] World read_world(SectionReader& sections);

}  // namespace carom
