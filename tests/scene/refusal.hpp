#pragma once

#include <gtest/gtest.h>

#include <string_view>

#include "carom/result.hpp"

namespace carom {

/// Whether it failed with a message that holds these words.
template <class T>
testing::AssertionResult refused(const Result<T>& result, std::string_view words) {
  if (result) return testing::AssertionFailure() << "accepted, instead of: " << words;
  if (result.error().message.find(words) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "the message is: " << result.error().message << "\ninstead of: " << words;
}

}  // namespace carom
