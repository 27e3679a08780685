#ifdef __linux__

#include <sys/mman.h>

#include "runtime/os/memory.h"

namespace jird {

void prefer_huge_pages(void* start, size_t bytes) { madvise(start, bytes, MADV_HUGEPAGE); }
void release_pages(void* start, size_t bytes) { madvise(start, bytes, MADV_DONTNEED); }

}  // namespace jird

#endif
