#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include "carom/scene.hpp"
#include "text/text.hpp"

// Fields are little-endian, with no padding. The writer and the reader have the same members, so that one function
// template lists a layout for both, and the two cannot drift apart.
namespace carom {

struct Limits {
  double least;
  double most;
};

/// These limits are wide enough for whatever a run makes of inputs up to `max_magnitude`.
inline constexpr Limits any_finite{-1e300, 1e300};
inline constexpr Limits from_zero{0, any_finite.most};

class FieldWriter {
 public:
  explicit FieldWriter(std::string& bytes) : bytes_(bytes) {}

  /// Writes an integer or a double in as many bytes as its type has.
  template <class Whole>
  void whole(Whole value) {
    auto raw = std::bit_cast<std::array<char, sizeof value>>(value);
    if constexpr (std::endian::native == std::endian::big) std::ranges::reverse(raw);
    bytes_.append(raw.data(), raw.size());
  }
  void number(std::string_view /*name*/, double value, Limits /*limits*/ = {}) { whole(value); }
  void point(std::string_view name, Vec2 value, Limits /*limits*/ = {}) {
    number(name, value.x);
    number(name, value.y);
  }
  /// Writes one byte, for a `bool` or an enumeration of two.
  template <class Two>
  void flag(std::string_view /*name*/, Two value) {
    whole(static_cast<std::uint8_t>(value));
  }
  void text(std::string_view value) {
    whole(std::uint64_t{value.size()});
    bytes_ += value;
  }
  /// Writes a flag, then the value's fields if there is one.
  template <class T>
  void maybe(std::string_view name, const std::optional<T>& value, const auto& fields) {
    flag(name, value.has_value());
    if (value) fields(*value);
  }
  /// Writes a count, then each item's fields.
  void list(const auto& items, const auto& fields) {
    whole(std::uint64_t{items.size()});
    for (const auto& item : items) fields(item);
  }

 private:
  std::string& bytes_;
};

/// The reader keeps the first fault, after which it reads zeros.
class FieldReader {
 public:
  explicit FieldReader(std::string_view bytes) : rest_(bytes) {}

  template <class Whole>
  void whole(Whole& value) {
    std::array<char, sizeof value> raw{};
    if (const std::string_view bytes = take(raw.size()); !bytes.empty())
      std::copy_n(bytes.begin(), raw.size(), raw.begin());
    if constexpr (std::endian::native == std::endian::big) std::ranges::reverse(raw);
    value = std::bit_cast<Whole>(raw);
  }
  void number(std::string_view name, double& value, Limits limits = any_finite) {
    whole(value);
    if (!(value >= limits.least && value <= limits.most)) refuse(name, value);
  }
  void point(std::string_view name, Vec2& value, Limits limits = any_finite) {
    number(name, value.x, limits);
    number(name, value.y, limits);
  }
  template <class Two>
  void flag(std::string_view name, Two& value) {
    std::uint8_t byte = 0;
    whole(byte);
    if (byte > 1) fail({name, " must be 0 or 1"});
    value = static_cast<Two>(byte == 1);
  }
  void text(std::string_view& value) {
    std::uint64_t size = 0;
    whole(size);
    value = take(size);
  }
  void text(std::string& value) {
    std::string_view view;
    text(view);
    value = view;
  }
  template <class T>
  void maybe(std::string_view name, std::optional<T>& value, const auto& fields) {
    bool present = false;
    flag(name, present);
    if (present) fields(value.emplace());
  }
  /// The list grows item by item, so a false count claims no memory.
  void list(auto& items, const auto& fields) {
    std::uint64_t count = 0;
    whole(count);
    for (; count > 0 && sound(); --count) fields(items.emplace_back());
  }

  /// Stays out of line, so that `number` is small enough to inline.
  [[gnu::noinline]] void refuse(std::string_view name, double value) { fail({name, " cannot be ", brief(value)}); }

  std::string_view take(std::uint64_t size) {
    if (size > rest_.size()) fail({"it ends too soon"});
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(taken.size());
    return taken;
  }
  void fail(std::initializer_list<std::string_view> cause) {
    if (sound()) fault_ = concatenate(cause);
    rest_ = {};
  }
  [[nodiscard]] bool sound() const { return fault_.empty(); }
  [[nodiscard]] std::size_t left() const { return rest_.size(); }

  /// Reports the first fault, or bytes that are left over. Call it after the last field.
  [[nodiscard]] Result<void> verdict() const {
    if (!sound()) return invalid({fault_});
    if (!rest_.empty()) return invalid({"it goes on after its last field"});
    return {};
  }

 private:
  std::string_view rest_;
  std::string fault_;
};

}  // namespace carom
