#include "runtime/threads/signals.h"

#include <fcntl.h>
#include <sys/time.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>

namespace jird {
namespace {

// A handler may run on any thread of the process.
std::atomic<State*> machine = nullptr;
std::atomic<size_t> ticks = 0;
std::array<std::atomic<bool>, NSIG> has_come{};
std::array<int, 2> notices{-1, -1};  // a pipe

void on_tick(int /*number*/) {
  ++ticks;
  if (State* state = machine) request_switch(*state);
}

void on_signal(int number) {
  const int saved = errno;
  has_come[number] = true;
  // If the pipe is full, it is readable already.
  [[maybe_unused]] const ssize_t count = write(notices[1], "", 1);
  if (State* state = machine) request_switch(*state);
  errno = saved;
}

int install(int number, void (*handler)(int)) {
  struct sigaction action = {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  return sigaction(number, &action, nullptr) == 0 ? 0 : errno;
}

}  // namespace

void deliver_signals_to(State* state) { machine = state; }

void start_ticks() {
  constexpr timeval kTick{0, static_cast<suseconds_t>(kTickSeconds * 1e6)};
  constexpr itimerval kTimer{kTick, kTick};
  install(SIGVTALRM, on_tick);
  setitimer(ITIMER_VIRTUAL, &kTimer, nullptr);
}

size_t tick_count() { return ticks.load(std::memory_order_relaxed); }

int catch_signal(int number) {
  if (notices[0] < 0 && pipe2(notices.data(), O_CLOEXEC | O_NONBLOCK) != 0) return errno;
  return install(number, on_signal);
}

int signal_descriptor() { return notices[0]; }

bool take_signal_notice() {
  std::array<char, 256> bytes;
  return read(notices[0], bytes.data(), bytes.size()) > 0;
}

int take_signal() {
  for (int number = 1; number < NSIG; ++number) {
    if (has_come[number].exchange(false)) return number;
  }
  return 0;
}

}  // namespace jird
