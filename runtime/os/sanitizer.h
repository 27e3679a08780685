// Tells ASan, in a build that has it, which parts of the Scheme heap hold objects.
#pragma once

#include <cstddef>

#if __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
#endif

namespace jird {

#if __has_feature(address_sanitizer)
constexpr bool kIsSanitized = true;
inline void allow_access(const void* start, size_t bytes) {
  __asan_unpoison_memory_region(start, bytes);
}
inline void forbid_access(const void* start, size_t bytes) {
  __asan_poison_memory_region(start, bytes);
}
#else
constexpr bool kIsSanitized = false;
inline void allow_access(const void* start, size_t bytes) {}
inline void forbid_access(const void* start, size_t bytes) {}
#endif

}  // namespace jird
