#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "carom/result.hpp"
#include "carom/scene.hpp"
#include "carom/world.hpp"

// A world read back from a checkpoint goes on with the same bits, counts and averages as the one that was saved.
// The thread count and collision records are not kept.
namespace carom {

struct Checkpoint {
  World world;
  /// The description, style, laws, box and obstacles. It lists no discs; its `fill` only says which ids take which
  /// colours, and `style.disc_colors` goes by id.
  Scene scene;
};

/// `scene` is the one that the world came from. Only its description and colours and the rest of its style are used.
[[nodiscard]] std::string to_checkpoint(const World& world, const Scene& scene = {});
/// Refuses bytes that are cut short, corrupt or from a newer Carom, with the cause.
Result<Checkpoint> parse_checkpoint(std::string_view bytes);

/// Replaces the file in one step, so that a crash or a full disk leaves the old one whole.
Result<void> save_checkpoint(const std::filesystem::path& path, const World& world, const Scene& scene = {});
/// An error names the file.
Result<Checkpoint> load_checkpoint(const std::filesystem::path& path);
/// Whether the name ends in `.carom`, or the file begins as a checkpoint does.
[[nodiscard]] bool is_checkpoint(const std::filesystem::path& path);

}  // namespace carom
