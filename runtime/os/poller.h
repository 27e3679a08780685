// Waits for many descriptors at once. Each kernel has its own file.
#pragma once

#include <csignal>
#include <vector>

namespace jird {

struct Readiness {
  int descriptor;
  bool reads;
  bool writes;
};

// A descriptor for the other two to use, or -1 with errno set.
int open_poller();
// Asks for one report when the descriptor is ready in one of these ways, or has failed. Returns 0
// or an errno, which is EPERM if it is always ready.
int watch_descriptor(int poller, Readiness wanted);
// Replaces `ready` by the reports. Waits for the first until the time is up or a signal is caught.
void await_reports(int poller, int milliseconds, std::vector<Readiness>& ready);

// As Linux's `signalfd`, for a descriptor that does not block.
int open_signal_queue(int descriptor, const sigset_t& signals);

}  // namespace jird
