#include "io/checkpoint/checkpoint_sections.hpp"

#include <utility>

#include "io/crc32.hpp"

namespace carom {
namespace {

constexpr std::uint32_t checkpoint_version = 1;
constexpr std::size_t head_size = checkpoint_signature.size() + sizeof(std::uint32_t) + sizeof(std::uint64_t);
constexpr std::size_t checksum_size = sizeof(std::uint32_t);

/// Checks the envelope, and returns the bytes of the sections.
Result<std::string_view> unwrap(std::string_view bytes) {
  if (!checkpoint_signature.starts_with(bytes.substr(0, checkpoint_signature.size()))) {
    return invalid({"is not a Carom checkpoint, or its start is corrupt"});
  }
  const std::string size = std::to_string(bytes.size());
  if (bytes.size() < head_size + checksum_size) return invalid({"is cut short: it has only ", size, " bytes"});

  std::uint32_t version = 0;
  std::uint64_t length = 0;
  FieldReader head(bytes.substr(checkpoint_signature.size()));
  head.whole(version);
  head.whole(length);
  const std::string_view covered = bytes.substr(0, bytes.size() - checksum_size);
  std::uint32_t checksum = 0;
  FieldReader(bytes.substr(covered.size())).whole(checksum);
  const bool intact = checksum == crc32_of(covered);

  if (version > checkpoint_version) {
    return invalid({"is from a newer Carom", intact ? "" : ", or corrupt", ": its format is version ",
                    std::to_string(version), ", and this one reads up to ", std::to_string(checkpoint_version)});
  }
  if (length > bytes.size()) {
    return invalid({"is cut short: it has ", size, " of its ", std::to_string(length), " bytes"});
  }
  if (length < bytes.size()) {
    return invalid({"is corrupt: it has ", size, " bytes, but should have ", std::to_string(length)});
  }
  if (!intact || version == 0) return invalid({"is corrupt: its checksum does not match"});
  return covered.substr(head_size);
}

}  // namespace

SectionWriter::SectionWriter(std::size_t expected_size) : bytes_(checkpoint_signature) {
  bytes_.reserve(expected_size);
  FieldWriter fields(bytes_);
  fields.whole(checkpoint_version);
  fields.whole(std::uint64_t{0});
}

void SectionWriter::fill_in_length(std::size_t end, std::uint64_t length) {
  std::string field;
  FieldWriter(field).whole(length);
  bytes_.replace(end - field.size(), field.size(), field);
}

std::string SectionWriter::close() {
  fill_in_length(head_size, bytes_.size() + checksum_size);
  FieldWriter(bytes_).whole(crc32_of(bytes_));
  return std::move(bytes_);
}

Result<SectionReader> SectionReader::open(std::string_view bytes) {
  const Result<std::string_view> body = unwrap(bytes);
  if (!body) return body.error();
  SectionReader reader;
  FieldReader fields(*body);
  while (fields.left() > 0) {
    const std::string_view tag = fields.take(4);
    std::string_view section;
    fields.text(section);
    if (!reader.sections_.emplace(tag, section).second) fields.fail({"it has two sections ", in_quotes(tag)});
  }
  if (const Result<void> sound = fields.verdict(); !sound) {
    return invalid({"is not a valid checkpoint: ", sound.error().message});
  }
  return reader;
}

Result<void> SectionReader::verdict() const {
  if (!status_) return status_;
  for (const auto& [tag, section] : sections_) {
    if (tag.front() >= 'a' && tag.front() <= 'z') continue;
    return invalid({"is from a newer Carom: this one does not know its section ", in_quotes(tag)});
  }
  return {};
}

}  // namespace carom
