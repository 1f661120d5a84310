#pragma once

#include <map>
#include <string>
#include <string_view>

#include "carom/result.hpp"
#include "io/checkpoint/binary_fields.hpp"

// A checkpoint is a signature, a version, a length, tagged sections and a checksum. See docs/checkpoints.md.
namespace carom {

inline constexpr std::string_view checkpoint_signature =
    "\x89"
    "CAROM\r\n";

class SectionWriter {
 public:
  /// `expected_size` reserves memory, and is no limit.
  explicit SectionWriter(std::size_t expected_size);

  /// A tag has four characters. If the first is a capital, a reader that does not know it must refuse the file.
  void add(std::string_view tag, const auto& write_fields) {
    bytes_ += tag;
    FieldWriter fields(bytes_);
    fields.whole(std::uint64_t{0});
    const std::size_t start = bytes_.size();
    write_fields(fields);
    fill_in_length(start, bytes_.size() - start);
  }

  [[nodiscard]] std::string close();

 private:
  /// Writes a length into the eight bytes before `end`.
  void fill_in_length(std::size_t end, std::uint64_t length);

  std::string bytes_;
};

/// The reader keeps the first fault, after which it reads no more. It points into the bytes that it was opened on.
class SectionReader {
 public:
  /// Refuses bytes that are no checkpoint, or are cut short, corrupt or newer.
  static Result<SectionReader> open(std::string_view bytes);

  [[nodiscard]] bool sound() const { return static_cast<bool>(status_); }
  [[nodiscard]] bool has(std::string_view tag) const { return sections_.contains(tag); }

  void read(std::string_view tag, const auto& read_fields) {
    if (!status_) return;
    const auto section = sections_.extract(tag);
    FieldReader fields(section ? section.mapped() : "");
    if (!section) fields.fail({"it is missing"});
    read_fields(fields);
    if (const Result<void> sound = fields.verdict(); !sound) {
      status_ = invalid({"is not a valid checkpoint: section ", tag, ": ", sound.error().message});
    }
  }

  /// Reports the first fault, or a required section that was not read. Call it after the last section.
  [[nodiscard]] Result<void> verdict() const;

 private:
  std::map<std::string_view, std::string_view> sections_;
  Result<void> status_;
};

}  // namespace carom
