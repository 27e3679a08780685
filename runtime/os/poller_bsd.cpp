#ifndef __linux__

#include <sys/types.h>
// The manual puts this one after <sys/types.h>.
#include <sys/event.h>
#include <sys/stat.h>

#include <array>
#include <cerrno>
#include <ctime>

#include "runtime/os/poller.h"

namespace jird {

// A child process does not inherit a queue.
int open_poller() { return kqueue(); }

int watch_descriptor(int poller, Readiness wanted) {
  // The filter for reading says nothing at the end of a file, and the one for writing takes no
  // file.
  struct stat status{};
  if (fstat(wanted.descriptor, &status) != 0) return errno;
  if (S_ISREG(status.st_mode) || S_ISDIR(status.st_mode)) return EPERM;
  std::array<struct kevent, 2> changes{};
  int count = 0;
  const auto add = [&](int filter) {
    struct kevent* change = &changes[count++];
    EV_SET(change, wanted.descriptor, filter, EV_ADD | EV_ONESHOT, 0, 0, 0);
  };
  if (wanted.reads) add(EVFILT_READ);
  if (wanted.writes) add(EVFILT_WRITE);
  if (kevent(poller, changes.data(), count, nullptr, 0, nullptr) == 0) return 0;
  // A device with no filter never blocks, and neither does a pipe whose reader has gone. The
  // kernels refuse those with various errors.
  return errno == ENOMEM ? ENOMEM : EPERM;
}

void await_reports(int poller, int milliseconds, std::vector<Readiness>& ready) {
  std::array<struct kevent, 256> events;
  const timespec timeout{milliseconds / 1000, milliseconds % 1000 * 1000000L};
  const int count = kevent(poller, nullptr, 0, events.data(), events.size(), &timeout);
  ready.clear();
  for (int i = 0; i < count; ++i) {
    const bool reads = events[i].filter == EVFILT_READ;
    ready.push_back({static_cast<int>(events[i].ident), reads, !reads});
  }
}

int open_signal_queue(int descriptor, const sigset_t& signals) {
  errno = ENOSYS;
  return -1;
}

}  // namespace jird

#endif
