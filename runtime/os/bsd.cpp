#ifndef __linux__

#include <sys/mman.h>

#include "runtime/os/memory.h"

namespace jird {

// These kernels choose page sizes without being asked.
void prefer_huge_pages(void* start, size_t bytes) {}
void release_pages(void* start, size_t bytes) { madvise(start, bytes, MADV_FREE); }

}  // namespace jird

#endif
