#include "runtime/os/memory.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "runtime/os/container.h"
#include "runtime/runtime.h"

namespace jird {
namespace {

constexpr size_t kHugePage = size_t{2} << 20;

#ifdef MAP_NORESERVE
constexpr int kUncommitted = MAP_NORESERVE;
#else
constexpr int kUncommitted = 0;
#endif

}  // namespace

Reservation::Reservation(size_t bytes, size_t small_prefix)
    : mapping_(mmap(nullptr, bytes + kHugePage, PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANON | kUncommitted, -1, 0)),
      mapped_(bytes + kHugePage),
      size_(bytes) {
  if (mapping_ == MAP_FAILED) fatal("cannot reserve memory; set JIRD_HEAP_MAX to less");
  const size_t huge_start =
      reinterpret_cast<uintptr_t>(mapping_) + (small_prefix < bytes ? small_prefix : 0);
  start_ = static_cast<uint8_t*>(mapping_) + (kHugePage - huge_start % kHugePage) % kHugePage;
  if (small_prefix < bytes) prefer_huge_pages(start_ + small_prefix, bytes - small_prefix);
}

Reservation::~Reservation() { munmap(mapping_, mapped_); }

size_t physical_memory() {
  const size_t pages = sysconf(_SC_PHYS_PAGES);
  return std::min<size_t>(pages * sysconf(_SC_PAGESIZE), container_memory());
}

// No call says how much is in use, so this tries ever smaller mappings.
size_t free_address_space() {
  rlimit limit{};
  if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return SIZE_MAX;
  size_t bytes = limit.rlim_cur;
  for (; bytes > kHugePage; bytes -= bytes / 32) {
    void* mapping = mmap(nullptr, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANON | kUncommitted, -1, 0);
    if (mapping == MAP_FAILED) continue;
    munmap(mapping, bytes);
    break;
  }
  return bytes;
}

void fatal(const char* message) {
  std::fprintf(stderr, "error: %s\n", message);
  _exit(kErrorStatus);
}

}  // namespace jird

// These are here because every program links this file. A report would otherwise end in status 1,
// as bad input does. The runtime has frame pointers and no unwind tables.
#if __has_feature(address_sanitizer)
extern "C" const char* __asan_default_options() {
  return "abort_on_error=1:fast_unwind_on_fatal=1";
}
// libedit never frees its copies of the name and the help of a function that EL_ADDFN adds.
extern "C" const char* __lsan_default_suppressions() { return "leak:wcsdup"; }
extern "C" const char* __lsan_default_options() { return "print_suppressions=0"; }
extern "C" const char* __ubsan_default_options() { return "print_stacktrace=1"; }
#endif
