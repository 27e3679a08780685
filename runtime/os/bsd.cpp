#ifndef __linux__

#include <sys/mman.h>
#include <sys/sysctl.h>
#include <unistd.h>

#include <array>
#include <climits>

#include "runtime/os/container.h"
#include "runtime/os/cores.h"
#include "runtime/os/executable.h"
#include "runtime/os/memory.h"

namespace jird {

// These kernels choose page sizes without being asked.
void prefer_huge_pages(void* start, size_t bytes) {}
void release_pages(void* start, size_t bytes) { madvise(start, bytes, MADV_FREE); }

size_t container_memory() { return SIZE_MAX; }

size_t usable_cores() { return sysconf(_SC_NPROCESSORS_ONLN); }

std::string executable_path() {
#ifdef __NetBSD__
  std::array<int, 4> name{CTL_KERN, KERN_PROC_ARGS, -1, KERN_PROC_PATHNAME};
#else
  std::array<int, 4> name{CTL_KERN, KERN_PROC, KERN_PROC_PATHNAME, -1};
#endif
  std::array<char, PATH_MAX> path{};
  size_t size = path.size();
  return sysctl(name.data(), name.size(), path.data(), &size, nullptr, 0) != 0 ? "" : path.data();
}

}  // namespace jird

#endif
