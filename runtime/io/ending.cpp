// A signal may come while a buffer is half written. So it asks for a collection, and the process
// ends after that, or after the next write. A program that gets to neither, because it waits or
// loops without allocating, is ended from the handler of a timer.
#include "runtime/io/ending.h"

#include <sys/time.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <new>
#include <string_view>
#include <vector>

#include "runtime/io/port.h"
#include "runtime/io/port_view.h"
#include "runtime/state.h"

namespace jird {
namespace {

constexpr timeval kEndingTick{0, 25'000};
// How long to wait for a pipe whose reader takes nothing.
constexpr int kPatienceTicks = 40;

// Signals belong to the process.
std::atomic<Vm*> guarded_machine = nullptr;
std::atomic<int> ending_signal = 0;
std::atomic<int> ticks_waited = 0;
std::atomic<int> flux_depth = 0;
enum class Flushing : uint8_t { NotYet, WithoutWaiting, Waiting };
std::atomic<Flushing> flushing = Flushing::NotYet;

// Errors are not reported: the status is a failing one anyway. Until a collection has swept the
// open files, the old copies of a port and of its buffer lack only their headers.
void write_out_ports() {
  Vm* vm = guarded_machine;
  flushing = Flushing::WithoutWaiting;
  if (vm == nullptr) return;
  const std::vector<Value>& ports = state_of(vm).open_files.ports();
  for (const Value port : ports) {
    if (PortView(port).is_output()) write_without_waiting(PortView(port));
  }
  ticks_waited = 0;
  flushing = Flushing::Waiting;
  for (const Value port : ports) {
    if (PortView(port).is_output() && PortView(port).has(PortView::kStandard)) {
      write_pending(PortView(port));
    }
  }
}

// The parent must see that it was the signal, as a shell does to leave its loop.
[[noreturn]] void die_of_signal() {
  const int number = ending_signal;
  const std::string_view message = number == SIGINT    ? "error: interrupted (SIGINT)\n"
                                   : number == SIGTERM ? "error: terminated (SIGTERM)\n"
                                                       : "error: hung up (SIGHUP)\n";
  survive_broken_pipes();
  if (is_ready_now(STDERR_FILENO, true)) write_all(STDERR_FILENO, message);
  std::signal(number, SIG_DFL);
  std::raise(number);
  // The first process of a container is not ended by it.
  _exit(128 + number);
}

[[noreturn]] void end_by_signal() {
  write_out_ports();
  die_of_signal();
}

void on_ending_tick(int /*number*/) {
  const bool is_overdue = ++ticks_waited > kPatienceTicks;
  if (flushing == Flushing::Waiting && is_overdue) die_of_signal();
  if (flushing == Flushing::NotYet && (flux_depth == 0 || is_overdue)) end_by_signal();
}

// The process may end inside either handler, and the timer must go on there.
void handle_reentrantly(int number, void (*handler)(int)) {
  struct sigaction action = {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART | SA_NODEFER;
  sigaction(number, &action, nullptr);
}

void on_ending_signal(int number) {
  int none = 0;
  if (!ending_signal.compare_exchange_strong(none, number)) return;
  Vm* vm = guarded_machine;
  if (vm == nullptr) die_of_signal();
  request_collection(vm);
  handle_reentrantly(SIGALRM, on_ending_tick);
  constexpr itimerval kTimer{kEndingTick, kEndingTick};
  setitimer(ITIMER_REAL, &kTimer, nullptr);
}

// No exception can cross the frames of Scheme code. Elsewhere `new` tries again, and throws.
void on_failed_new() {
  if (Vm* vm = guarded_machine) {
    const State& state = state_of(vm);
    if (state.program != nullptr || state.parking.depth != 0 || state.parking.outermost == 0) {
      flush_and_fail("out of memory");
    }
  }
  std::set_new_handler(nullptr);
}

void flush_at_exit() {
  if (Vm* vm = guarded_machine) flush_open_ports(vm);
}

}  // namespace

EndingGuard::EndingGuard(Vm* vm) : vm_(vm) {
  guarded_machine = vm;
  [[maybe_unused]] static const int kRegistered = std::atexit(flush_at_exit);
  std::set_new_handler(on_failed_new);
  catch_ending_signals();
}

EndingGuard::~EndingGuard() {
  guarded_machine.compare_exchange_strong(vm_, nullptr);
  if (ending_signal != 0) die_of_signal();
}

PortsInFlux::PortsInFlux() { ++flux_depth; }

PortsInFlux::~PortsInFlux() {
  if (--flux_depth == 0 && ending_signal != 0 && flushing == Flushing::NotYet) end_by_signal();
}

void catch_ending_signals() {
  for (const int number : std::array{SIGINT, SIGTERM, SIGHUP}) {
    if (has_default_action(number)) handle_reentrantly(number, on_ending_signal);
  }
}

void flush_and_fail(const char* message) {
  if (flushing == Flushing::NotYet) write_out_ports();
  fatal(message);
}

}  // namespace jird
