#include "io/json/json_fields.hpp"

#include <algorithm>

#include "scene/color.hpp"
#include "text/text.hpp"

namespace carom {
namespace {

using Kind = JsonValue::Kind;

std::string describe(const JsonValue& value) {
  switch (value.kind) {
    case Kind::null: return "null";
    case Kind::boolean: return value.truth ? "true" : "false";
    case Kind::number: return brief(value.number);
    case Kind::text: return "the text " + in_quotes(value.text);
    case Kind::list: return "a list of " + std::to_string(value.items.size());
    case Kind::object: return "an object";
  }
  return {};
}

}  // namespace

Field Field::operator[](std::string_view key) const {
  Field member(*this, nullptr);
  member.key_ = key;
  if (is(Kind::object)) {
    const auto found = std::ranges::find(value_->items, key, &JsonValue::key);
    if (found != value_->items.end()) member.value_ = &*found;
  }
  return member;
}

Field Field::item(std::size_t index) const {
  Field item(*this, &value_->items[index]);
  item.index_ = index;
  return item;
}

bool Field::is_object_of(std::initializer_list<std::string_view> keys) const {
  if (!expect(Kind::object, "an object in braces")) return false;
  std::uint64_t seen = 0;
  for (const JsonValue& member : value_->items) {
    const auto* known = std::ranges::find(keys, member.key);
    if (known == keys.end()) {
      fail(concatenate({"unknown key ", in_quotes(member.key), suggestion(member.key, keys)}));
      return false;
    }
    const std::uint64_t bit = std::uint64_t{1} << static_cast<unsigned>(known - keys.begin());
    if ((seen & bit) != 0) fail(concatenate({"the key ", in_quotes(member.key), " is given twice"}));
    seen |= bit;
  }
  return true;
}

bool Field::expect(Kind kind, std::string_view wanted) const {
  if (present() && !is(kind)) refuse(wanted);
  return is(kind);
}

bool Field::expect_pair(std::string_view wanted) const {
  const bool pair = is(Kind::list) && size() == 2;
  if (present() && !pair) refuse(wanted);
  return pair;
}

std::optional<std::size_t> Field::choice(std::initializer_list<std::string_view> words) const {
  if (!expect(Kind::text, concatenate({"a word such as \"", *words.begin(), "\""}))) return std::nullopt;
  const auto* found = std::ranges::find(words, value_->text);
  if (found != words.end()) return found - words.begin();
  fail(concatenate({"unknown value ", in_quotes(value_->text), suggestion(value_->text, words)}));
  return std::nullopt;
}

void Field::read(bool& target) const {
  if (expect(Kind::boolean, "true or false")) target = value_->truth;
}

void Field::read(double& target) const {
  if (expect(Kind::number, "a number")) target = value_->number;
}

void Field::read(std::uint64_t& target) const {
  if (!present()) return;
  if (value_->whole) {
    target = *value_->whole;
  } else {
    refuse(value_->number >= 0x1p64 ? "below 2^64" : "a whole number, 0 or more");
  }
}

void Field::read(std::string& target) const {
  if (expect(Kind::text, "text in quotes")) target = value_->text;
}

void Field::read(Vec2& target) const {
  if (!expect_pair("two numbers, [x, y]")) return;
  item(0).read(target.x);
  item(1).read(target.y);
}

void Field::read(Range& target) const {
  if (is(Kind::number)) {
    target = value_->number;
  } else if (expect_pair("a number or a range, [low, high]")) {
    item(0).read(target.low);
    item(1).read(target.high);
  }
}

void Field::read(Color& target) const {
  if (!expect(Kind::text, color_forms)) return;
  if (const std::optional<Color> color = parse_color(value_->text)) {
    target = *color;
  } else {
    refuse(color_forms);
  }
}

void Field::read(Paint& target) const {
  if (!present()) return;
  if (is(Kind::list)) {
    for (std::size_t i = 0; i < size(); ++i) item(i).read(target.palette.emplace_back());
  } else if (const std::optional<Paint> paint = parse_paint(value_->text)) {
    target = *paint;
  } else {
    refuse(concatenate({"\"speed\", a list of colours, or ", color_forms}));
  }
}

void Field::fail(std::string_view cause) const {
  if (!*outcome_) return;
  const std::string where = place();
  *outcome_ = invalid({where.empty() ? "the scene" : std::string_view(where), ": ", cause});
}

void Field::fail(const Error& error) const {
  if (*outcome_) *outcome_ = error;
}

void Field::refuse(std::string_view wanted) const {
  fail(concatenate({"must be ", wanted, ", but is ", describe(*value_)}));
}

std::string Field::place() const {
  std::string path;
  for (const Field* field = this; field != nullptr; field = field->parent_) {
    if (field->index_) path.insert(0, indexed("", *field->index_));
    if (!field->key_.empty()) path = concatenate({".", field->key_, path});
  }
  return path.erase(0, 1);
}

}  // namespace carom
