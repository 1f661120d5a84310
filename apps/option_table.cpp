#include "option_table.hpp"

#include <fmt/format.h>
#include <getopt.h>

#include <algorithm>

#include "argument_values.hpp"
#include "text/text.hpp"

namespace carom::cli {

void OptionTable::add_flag(const char* name, bool& target, const char* help) {
  add({name, "", help}, target, parse_truth);
}

Result<void> OptionTable::read(std::span<char* const> words) {
  if (Result<void> collected = collect(words); !collected) return collected;
  for (const Option& each : options_) {
    const Result<void> stored = each.text ? each.store(*each.text) : Result<void>();
    if (!stored) return invalid({each.label.name, ": ", stored.error().message});
  }
  return {};
}

Result<void> OptionTable::collect(std::span<char* const> words) {
  std::vector<option> known;
  for (const Option& each : options_) {
    const int argument = each.label.value[0] == '\0' ? optional_argument : required_argument;
    if (!each.is_operand()) known.push_back({each.label.name + 2, argument, nullptr, 0});
  }
  known.push_back({});

  // The "-" hands over operands where they stand, as code 1, and the ":" leaves the messages to us.
  const auto next = [&] {
    return getopt_long(static_cast<int>(words.size()), words.data(), "-:h", known.data(), nullptr);
  };
  optind = 0;  // Starts afresh, at the second word.
  for (int at = 1, code = next(); code != -1; at = optind, code = next()) {
    const std::string_view word = words[at];
    if (code == 1) {
      if (Result<void> taken = take_operand(word, words[0]); !taken) return taken;
      continue;
    }
    // Only whole names count. An abbreviation would stop working when a later option began in the same way.
    const std::string_view name = word == "-h" ? "--help" : word.substr(0, word.find('='));
    const auto found = std::ranges::find_if(options_, [&](const Option& each) { return each.label.name == name; });
    if (found == options_.end()) return unknown_option(word);
    if (code == ':') return invalid({word, " needs a value"});
    found->text = optarg ? optarg : "true";
  }
  for (const char* after_dashes : words.subspan(optind)) {
    if (Result<void> taken = take_operand(after_dashes, words[0]); !taken) return taken;
  }
  return {};
}

Result<void> OptionTable::take_operand(std::string_view word, std::string_view command) {
  const auto found = std::ranges::find_if(options_, &Option::is_operand);
  if (found == options_.end() || found->text) {
    return invalid({"unexpected ", in_quotes(word), ": ", command, " takes one scene"});
  }
  found->text = word;
  return {};
}

Error OptionTable::unknown_option(std::string_view word) const {
  std::vector<std::string_view> names;
  for (const Option& each : options_) {
    if (!each.is_operand()) names.emplace_back(each.label.name);
  }
  return invalid({"unknown option ", in_quotes(word), suggestion(word.substr(0, word.find('=')), names)});
}

bool OptionTable::given(std::string_view name) const {
  return std::ranges::any_of(options_, [&](const Option& each) { return each.text && each.label.name == name; });
}

std::string_view OptionTable::operand() const {
  const auto found = std::ranges::find_if(options_, &Option::is_operand);
  return found == options_.end() ? "" : found->label.name;
}

std::string OptionTable::help() const {
  std::vector<std::string_view> headings;
  for (const Option& each : options_) {
    if (std::ranges::find(headings, each.heading) == headings.end()) headings.push_back(each.heading);
  }
  std::string text;
  for (const std::string_view heading : headings) {
    text += concatenate({"\n", heading, ":\n"});
    for (const Option& each : options_) {
      const auto& [name, value, meaning] = each.label;
      const std::string_view short_name = name == std::string_view("--help") ? "-h," : "";
      if (each.heading == heading) text += help_line(concatenate({short_name, name, " ", value}), meaning);
    }
  }
  return text;
}

std::string help_line(std::string_view name, std::string_view meaning) {
  return fmt::format("  {:<27} {}\n", name, meaning);
}

}  // namespace carom::cli
