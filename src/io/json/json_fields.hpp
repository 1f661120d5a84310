#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "carom/scene.hpp"
#include "io/json/json_text.hpp"

namespace carom {

/// A value in a JSON tree, or a key that is absent, which knows its place for messages.
/// Reading an absent field leaves the target at its default. The first fault goes to the root's `outcome`.
/// A field must not outlive the one that it came from.
class Field {
 public:
  Field(const JsonValue& root, Result<void>& outcome) : value_(&root), outcome_(&outcome) {}
  /// Item `index` of the list under the root's key `list`.
  Field(const JsonValue& item, std::string_view list, std::size_t index, Result<void>& outcome)
      : value_(&item), outcome_(&outcome), key_(list), index_(index) {}

  [[nodiscard]] bool present() const { return value_ != nullptr; }
  [[nodiscard]] bool is(JsonValue::Kind kind) const { return present() && value_->kind == kind; }
  [[nodiscard]] std::size_t size() const { return present() ? value_->items.size() : 0; }
  [[nodiscard]] Field operator[](std::string_view key) const;
  [[nodiscard]] Field item(std::size_t index) const;

  /// Whether it is there and is an object. Unknown and repeated keys are faults.
  [[nodiscard]] bool is_object_of(std::initializer_list<std::string_view> keys) const;
  /// Whether it is there and of this kind. Another kind is a fault: it "must be `wanted`".
  [[nodiscard]] bool expect(JsonValue::Kind kind, std::string_view wanted) const;
  /// The same, for a list of two.
  [[nodiscard]] bool expect_pair(std::string_view wanted) const;
  /// Which of the words it is.
  [[nodiscard]] std::optional<std::size_t> choice(std::initializer_list<std::string_view> words) const;

  void read(bool& target) const;
  void read(double& target) const;
  void read(std::uint64_t& target) const;
  void read(std::string& target) const;
  void read(Vec2& target) const;
  void read(Range& target) const;
  void read(Color& target) const;
  void read(Paint& target) const;
  template <class T>
  void read(std::optional<T>& target) const {
    if (present()) read(target.emplace());
  }

  void fail(std::string_view cause) const;
  /// For an error that names its own place.
  void fail(const Error& error) const;

 private:
  Field(const Field& parent, const JsonValue* value) : value_(value), outcome_(parent.outcome_), parent_(&parent) {}
  void refuse(std::string_view wanted) const;
  [[nodiscard]] std::string place() const;

  const JsonValue* value_;
  Result<void>* outcome_;
  const Field* parent_ = nullptr;
  std::string_view key_;
  std::optional<std::size_t> index_;
};

}  // namespace carom
