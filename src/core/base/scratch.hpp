#pragma once

#include <memory>

namespace carom::core {

/// Owns working memory that is made on first use, and that a copy of its owner does not share or copy.
template <class T>
class Scratch {
 public:
  Scratch() = default;
  Scratch(const Scratch& /*other*/) {}
  Scratch(Scratch&&) noexcept = default;
  Scratch& operator=(const Scratch&) = delete;
  Scratch& operator=(Scratch&&) noexcept = default;
  ~Scratch() = default;

  template <class... Arguments>
  T& get(Arguments&&... arguments) {
    if (!value_) value_ = std::make_unique<T>(arguments...);
    return *value_;
  }

 private:
  std::unique_ptr<T> value_;
};

}  // namespace carom::core
