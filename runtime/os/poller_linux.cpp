#ifdef __linux__

#include <sys/epoll.h>
#include <sys/signalfd.h>

#include <array>
#include <cerrno>

#include "runtime/os/poller.h"

namespace jird {

int open_poller() { return epoll_create1(EPOLL_CLOEXEC); }

int watch_descriptor(int poller, Readiness wanted) {
  epoll_event event{EPOLLONESHOT | (wanted.reads ? EPOLLIN : 0U) | (wanted.writes ? EPOLLOUT : 0U),
                    {.fd = wanted.descriptor}};
  if (epoll_ctl(poller, EPOLL_CTL_MOD, wanted.descriptor, &event) == 0) return 0;
  if (errno != ENOENT) return errno;
  return epoll_ctl(poller, EPOLL_CTL_ADD, wanted.descriptor, &event) == 0 ? 0 : errno;
}

void await_reports(int poller, int milliseconds, std::vector<Readiness>& ready) {
  std::array<epoll_event, 256> events;
  const int count = epoll_wait(poller, events.data(), events.size(), milliseconds);
  ready.clear();
  for (int i = 0; i < count; ++i) {
    const auto has = [&](uint32_t way) {
      return (events[i].events & (way | EPOLLERR | EPOLLHUP)) != 0;
    };
    ready.push_back({events[i].data.fd, has(EPOLLIN), has(EPOLLOUT)});
  }
}

int open_signal_queue(int descriptor, const sigset_t& signals) {
  return signalfd(descriptor, &signals, SFD_NONBLOCK | SFD_CLOEXEC);
}

}  // namespace jird

#endif
