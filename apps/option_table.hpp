#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "carom/result.hpp"

namespace carom::cli {

struct OptionLabel {
  const char* name;   ///< An option's name, such as "--until", or an operand's, such as "SCENE".
  const char* value;  ///< Stands for the value in the help. It is empty for a flag and for the operand.
  const char* help;
};

/// The options of one command, and its one operand if it has any.
class OptionTable {
 public:
  /// Lists the options that are added from now on under this heading of the help.
  void set_heading(std::string_view heading) { heading_ = heading; }

  /// Adds an option that sets `target` to what `parse` makes of the last value given.
  template <class Target, class Parse>
  void add(OptionLabel label, Target& target, Parse parse) {
    const auto store = [&target, parse](std::string_view text) -> Result<void> {
      auto value = parse(text);
      if (!value) return value.error();
      target = std::move(*value);
      return {};
    };
    options_.push_back({label, heading_, store});
  }

  void add_flag(const char* name, bool& target, const char* help);

  /// Reads the words of a command line, of which the first is the command's name.
  [[nodiscard]] Result<void> read(std::span<char* const> words);

  [[nodiscard]] bool given(std::string_view name) const;

  /// The operand's name, or nothing if the command takes none.
  [[nodiscard]] std::string_view operand() const;

  /// Lists the operand and the options under their headings.
  [[nodiscard]] std::string help() const;

 private:
  struct Option {
    OptionLabel label;
    std::string_view heading;
    std::function<Result<void>(std::string_view)> store;
    std::optional<std::string_view> text;  // The last value given.

    [[nodiscard]] bool is_operand() const { return label.name[0] != '-'; }
  };

  Result<void> collect(std::span<char* const> words);
  Result<void> take_operand(std::string_view word, std::string_view command);
  [[nodiscard]] Error unknown_option(std::string_view word) const;

  std::vector<Option> options_;
  std::string_view heading_ = "Options";
};

/// One line of help: a name, and its meaning in a second column.
[[nodiscard]] std::string help_line(std::string_view name, std::string_view meaning);

}  // namespace carom::cli
