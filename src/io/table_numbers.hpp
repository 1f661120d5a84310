#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "carom/result.hpp"

namespace carom {

/// Reads the numbers of one file, which may have decimal points or decimal commas. "1,234" could mean either of two
/// numbers, so it is read as a fraction, and `verdict` then tells whether the rest of the file bears that out.
class TableNumbers {
 public:
  /// Returns nothing if the text is not a number.
  [[nodiscard]] std::optional<double> read(std::string_view text, std::size_t line);

  /// `usual_mark` is the decimal mark to assume when no number settles it.
  [[nodiscard]] Result<void> verdict(char usual_mark) const;

 private:
  struct FirstUse {
    std::size_t line = 0;  // The line is zero until such a number is seen.
    std::string text;
  };
  struct Mark {
    FirstUse decimal;    // The first number in which it can only be the decimal mark.
    FirstUse ambiguous;  // The first in which it might separate thousands.
  };

  Mark point_;
  Mark comma_;
  std::string plain_;  // This buffer is reused by each call to `read`.
};

}  // namespace carom
