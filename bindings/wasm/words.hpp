#pragma once

#include <cstddef>
#include <cstring>
#include <span>
#include <string>
#include <string_view>

#include "host.hpp"

// A list of words travels as text, with a zero byte after each word.
namespace carom::wasm {

inline void reply_words(std::span<const std::string> words) {
  std::string text;
  for (const std::string& word : words) text.append(word).push_back('\0');
  host::reply(text);
}

/// Reads an argument that `pack` in web/src/engine/arguments.ts has made: first its numbers, and then its words.
class Packet {
 public:
  [[nodiscard]] double number() {
    double value = 0;
    std::memcpy(&value, &bytes_[at_], sizeof value);
    at_ += sizeof value;
    return value;
  }

  [[nodiscard]] std::string word() {
    std::string text(&bytes_[at_]);
    at_ += text.size() + 1;
    return text;
  }

 private:
  std::string bytes_ = host::argument();
  std::size_t at_ = 0;
};

}  // namespace carom::wasm
