// Both modules use these in place of parts of the standard library that weigh much in the download.
#include <cstddef>
#include <new>

// libc++ calls these where it would otherwise throw or terminate. Its own versions print, and so need all of stdio.
void std::__libcpp_verbose_abort(const char* /*format*/, ...) { __builtin_trap(); }  // NOLINT
extern "C" void abort_message(const char* /*format*/, ...) { __builtin_trap(); }     // NOLINT

// These compile to one instruction each, where libc's versions take a kilobyte.
extern "C" void* memcpy(void* dst, const void* src, std::size_t n) { return __builtin_memmove(dst, src, n); }
extern "C" void* memmove(void* dst, const void* src, std::size_t n) { return __builtin_memmove(dst, src, n); }
