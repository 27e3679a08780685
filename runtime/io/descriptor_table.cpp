#include "runtime/io/descriptor_table.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>

namespace jird {
namespace {

// Other programs inherit the limit, and some take time in proportion to it.
constexpr rlim_t kMostDescriptors = rlim_t{1} << 20;

rlimit descriptor_limits() {
  rlimit limits{};
  getrlimit(RLIMIT_NOFILE, &limits);
  return limits;
}

}  // namespace

void prepare_descriptor_table() {
  // It gets the lowest free number. Opened the wrong way, it fails as the closed stream would.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) {
      open("/dev/null", (stream == STDIN_FILENO ? O_WRONLY : O_RDONLY) | O_CLOEXEC);
    }
  }
  // A shell's usual allowance is just 1,024, and C libraries would not ask for more.
  rlimit limits = descriptor_limits();
  if (const rlim_t most = std::min(limits.rlim_max, kMostDescriptors); limits.rlim_cur < most) {
    limits.rlim_cur = most;
    setrlimit(RLIMIT_NOFILE, &limits);
  }
}

size_t descriptor_limit() { return descriptor_limits().rlim_cur; }

}  // namespace jird
