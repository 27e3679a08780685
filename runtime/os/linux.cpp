#ifdef __linux__

#include <sched.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <cstdlib>

#include "runtime/os/cores.h"
#include "runtime/os/executable.h"
#include "runtime/os/memory.h"

namespace jird {

void prefer_huge_pages(void* start, size_t bytes) { madvise(start, bytes, MADV_HUGEPAGE); }
void release_pages(void* start, size_t bytes) { madvise(start, bytes, MADV_DONTNEED); }

size_t usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

std::string executable_path() {
  std::array<char, PATH_MAX> path{};
  if (readlink("/proc/self/exe", path.data(), path.size() - 1) >= 0) return path.data();
  // A bare chroot has no /proc.
  const auto* started_as = reinterpret_cast<const char*>(getauxval(AT_EXECFN));
  return realpath(started_as, path.data()) == nullptr ? "" : path.data();
}

}  // namespace jird

#endif
