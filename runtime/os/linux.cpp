#ifdef __linux__

#include <fcntl.h>
#include <sched.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <charconv>
#include <climits>
#include <cstdlib>

#include "runtime/os/container.h"
#include "runtime/os/cores.h"
#include "runtime/os/executable.h"
#include "runtime/os/memory.h"

namespace jird {

void prefer_huge_pages(void* start, size_t bytes) { madvise(start, bytes, MADV_HUGEPAGE); }
void release_pages(void* start, size_t bytes) { madvise(start, bytes, MADV_DONTNEED); }

// A container sees its own control group as the root, of either version. No limit reads "max".
size_t container_memory() {
  size_t bytes = SIZE_MAX;
  for (const char* path :
       {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) continue;
    std::array<char, 32> text{};
    if (read(file, text.data(), text.size()) > 0) {
      std::from_chars(text.data(), text.data() + text.size(), bytes);
    }
    close(file);
    break;
  }
  return bytes;
}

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
