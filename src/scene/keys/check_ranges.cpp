#include <cmath>
#include <string>

#include "scene/keys/key.hpp"
#include "text/text.hpp"

namespace carom::keys {
namespace {

std::string broken_bound(double value, Bounds bounds) {
  if (!std::isfinite(value)) return "must be a finite number";
  if (bounds.least == 0 && bounds.most == 1) return "must be from 0 to 1";
  if (value > bounds.most) return "must be at most " + brief(bounds.most);
  if (bounds.least == 0) return "must not be negative";
  if (bounds.least > 0 && value <= 0) return "must be above 0";
  return "must be at least " + brief(bounds.least);
}

/// Walks a value until it finds a fault. The fault's place is then built from the inside out.
class RangeChecker {
 public:
  bool check_members(const Type& type, const Owner& owner) {
    for (const Key& key : type.keys) {
      if (!key.type->checked) continue;
      void* value = key.locate(owner, false);
      if (!value || check(*key.type, {value}, owner.object)) continue;
      return type.form != Form::object || key.name.empty() ? false : within({".", key.name});
    }
    return true;
  }

  /// The fault, without the dot before its outermost key.
  [[nodiscard]] Error error() const { return invalid({std::string_view(fault_).substr(1)}); }

 private:
  /// `holder` is the struct that has the value as a member.
  bool check(const Type& type, const Owner& value, void* holder) {
    if (type.form != Form::number) return check_parts(type, value, holder);
    const double number = *static_cast<const double*>(value.object);
    return (number >= type.bounds.least && number <= type.bounds.most) || refuse(number, type.bounds);
  }

  [[gnu::noinline]] bool check_parts(const Type& type, const Owner& value, void* holder) {
    if (type.form == Form::list) return check_items(type, value.object, holder);
    return check_members(type, value) && (type.form != Form::one_or_pair || check_order(type, value));
  }

  bool check_items(const Type& type, void* list, void* holder) {
    const std::size_t size = type.size(list);
    if (const Result<void> fits = check_length(type, size); !fits) return within({": ", fits.error().message});
    for (std::size_t i = 0; i < size; ++i) {
      if (!check(*type.item, {type.at(list, i), holder, i}, nullptr)) return within({indexed("", i)});
    }
    return true;
  }

  /// A pair of numbers that may be given as one is a range.
  bool check_order(const Type& pair, const Owner& range) {
    if (pair.keys[0].type->form != Form::number) return true;
    const double low = *static_cast<const double*>(pair.keys[0].locate(range, false));
    const double high = *static_cast<const double*>(pair.keys[1].locate(range, false));
    return low <= high || within({": must run from low to high, but is [", brief(low), ", ", brief(high), "]"});
  }

  [[gnu::cold]] bool refuse(double number, Bounds bounds) {
    return within({": ", broken_bound(number, bounds), ", but is ", brief(number)});
  }

  /// Puts the parts before the fault so far, and returns false.
  [[gnu::cold]] bool within(std::initializer_list<std::string_view> parts) {
    fault_.insert(0, concatenate(parts));
    return false;
  }

  std::string fault_;
};

}  // namespace

Result<void> check_ranges(const Type& type, const void* object) {
  RangeChecker checker;
  if (checker.check_members(type, reading(object))) return {};
  return checker.error();
}

Result<void> check_length(const Type& list, std::size_t length) {
  const bool too_short = static_cast<double>(length) < list.bounds.least;
  if (!too_short && static_cast<double>(length) <= list.bounds.most) return {};
  const auto limit = static_cast<std::size_t>(too_short ? list.bounds.least : list.bounds.most);
  return invalid({too_short ? "must have at least " : "may have at most ", std::to_string(limit), " ", list.plural});
}

}  // namespace carom::keys
