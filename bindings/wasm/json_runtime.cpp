// JSON's numbers and strings are left to JavaScript where they can be, which spares the download 11 kB.
// The JSON library's calls of libc are linked to the `__wrap_` functions, which do only what that library asks of them.
#include <cerrno>
#include <charconv>
#include <cstddef>
#include <cstring>
#include <string_view>

#include "host.hpp"
#include "io/json/json_text.hpp"

std::string carom::json_number(double number) { return host::to_json(number); }
std::string carom::json_string(std::string_view text) { return host::to_json(text); }

namespace {

/// The library passes a whole token of JSON, which has already been checked, and learns of an overflow from errno.
template <class Integer>
Integer read_integer(char* text, char** end) {
  Integer value = 0;
  *end = text + std::strlen(text);
  if (std::from_chars(text, *end, value).ec != std::errc{}) errno = ERANGE;
  return value;
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming,cert-dcl50-cpp): the linker's names
extern "C" {

long long __wrap_strtoll(char* text, char** end, int /*base*/) { return read_integer<long long>(text, end); }

unsigned long long __wrap_strtoull(char* text, char** end, int /*base*/) {
  return read_integer<unsigned long long>(text, end);
}

double __wrap_strtod(char* text, char** end) {
  *end = text + std::strlen(text);
  return carom::host::read_number(text);
}

/// The library prints only into the "last read" part of a syntax error, which `read_json` cuts off.
int __wrap_snprintf(char* out, std::size_t /*size*/, const char* /*format*/, ...) {
  *out = '\0';
  return 0;
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,cert-dcl50-cpp)
