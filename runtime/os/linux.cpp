#ifdef __linux__

#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <climits>

#include "runtime/os/executable.h"
#include "runtime/os/memory.h"

namespace jird {

void prefer_huge_pages(void* start, size_t bytes) { madvise(start, bytes, MADV_HUGEPAGE); }
void release_pages(void* start, size_t bytes) { madvise(start, bytes, MADV_DONTNEED); }

std::string executable_path() {
  std::array<char, PATH_MAX> path{};
  return readlink("/proc/self/exe", path.data(), path.size() - 1) < 0 ? "" : path.data();
}

}  // namespace jird

#endif
