// A signal may come while a buffer is half written. So it asks for a collection, and the process
// ends after that, or after the next write. A program that gets to neither, because it waits or
// loops without allocating, is ended from the handler of a timer. After a crash nothing can go on.
#include "runtime/io/ending.h"

#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <cstdio>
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

struct EndingSignal {
  enum class Kind : uint8_t { Request, Other, Crash };

  int number;
  Kind kind;
  std::string_view message;
};

constexpr auto kEndingSignals = [] {
  using enum EndingSignal::Kind;
  return std::to_array<EndingSignal>({
      {SIGINT, Request, "error: interrupted (SIGINT)\n"},
      {SIGTERM, Request, "error: terminated (SIGTERM)\n"},
      {SIGHUP, Request, "error: hung up (SIGHUP)\n"},
      {SIGQUIT, Other, "error: interrupted (SIGQUIT)\n"},
      {SIGUSR1, Other, "error: terminated (SIGUSR1)\n"},
      {SIGUSR2, Other, "error: terminated (SIGUSR2)\n"},
      {SIGALRM, Other, "error: out of time (SIGALRM)\n"},
      {SIGXCPU, Other, "error: out of processor time (SIGXCPU)\n"},
      {SIGABRT, Crash, "error: aborted (SIGABRT)\n"},
      {SIGSEGV, Crash, "error: invalid memory access (SIGSEGV)\n"},
      {SIGBUS, Crash, "error: invalid memory access (SIGBUS)\n"},
      {SIGFPE, Crash, "error: arithmetic fault (SIGFPE)\n"},
      {SIGILL, Crash, "error: illegal instruction (SIGILL)\n"},
  });
}();

// Signals belong to the process.
std::atomic<Vm*> guarded_machine = nullptr;
std::atomic<int> ending_signal = 0;
std::atomic<int> ending_child = 0;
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
  const auto message = std::ranges::find(kEndingSignals, number, &EndingSignal::number)->message;
  if (const int child = ending_child; child > 0) kill(child, number);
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

// Returns whether it is the first.
bool begin_ending(int number) {
  int none = 0;
  if (!ending_signal.compare_exchange_strong(none, number)) return false;
  handle_reentrantly(SIGALRM, on_ending_tick);
  constexpr itimerval kTimer{kEndingTick, kEndingTick};
  setitimer(ITIMER_REAL, &kTimer, nullptr);
  return true;
}

void on_ending_signal(int number) {
  if (!begin_ending(number)) return;
  Vm* vm = guarded_machine;
  if (vm == nullptr) die_of_signal();
  request_collection(vm);
}

// What crashed may have damaged the ports, and then this is entered again. If it returns, a true
// crash comes again too, and a signal that was only sent takes effect as the others do.
void on_crash(int number) {
  if (!begin_ending(number) || flushing != Flushing::NotYet) die_of_signal();
  if (flux_depth == 0) end_by_signal();
}

bool has_default_action(int number) {
  struct sigaction action = {};
  return sigaction(number, nullptr, &action) == 0 && action.sa_handler == SIG_DFL;
}

void catch_signals(EndingSignal::Kind kind, void (*handler)(int)) {
  for (const EndingSignal& signal : kEndingSignals) {
    if (signal.kind == kind && has_default_action(signal.number)) {
      handle_reentrantly(signal.number, handler);
    }
  }
}

// No exception can cross the frames of Scheme code. Elsewhere `new` tries again, and throws.
void on_failed_new() {
  Vm* vm = guarded_machine;
  if (vm != nullptr && !state_of(vm).parking.is_scheme_idle()) flush_and_fail("out of memory");
  std::set_new_handler(nullptr);
}

// C code that calls `exit` has chosen its status without knowing of lost output.
void flush_at_exit() {
  Vm* vm = guarded_machine;
  if (vm == nullptr || flush_open_ports(vm)) return;
  std::fflush(nullptr);
  _exit(kErrorStatus);
}

}  // namespace

EndingGuard::EndingGuard(Vm* vm) : vm_(vm) {
  guarded_machine = vm;
  [[maybe_unused]] static const int kRegistered = std::atexit(flush_at_exit);
  std::set_new_handler(on_failed_new);
  catch_signals(EndingSignal::Kind::Request, on_ending_signal);
}

EndingGuard::~EndingGuard() {
  guarded_machine.compare_exchange_strong(vm_, nullptr);
  if (ending_signal != 0) die_of_signal();
}

PortsInFlux::PortsInFlux() { ++flux_depth; }

PortsInFlux::~PortsInFlux() {
  if (--flux_depth == 0 && ending_signal != 0 && flushing == Flushing::NotYet) end_by_signal();
}

bool is_ending() { return ending_signal != 0; }

void share_ending_with(int child) { ending_child = child; }

// Unlike an ignored signal, a handler is not passed on to other programs.
void survive_broken_pipes() {
  for (const int number : {SIGPIPE, SIGXFSZ}) {
    if (has_default_action(number)) handle_reentrantly(number, [](int) {});
  }
}

void protect_output() {
  survive_broken_pipes();
  catch_signals(EndingSignal::Kind::Request, on_ending_signal);
  catch_signals(EndingSignal::Kind::Other, on_ending_signal);
  catch_signals(EndingSignal::Kind::Crash, on_crash);
}

void flush_and_fail(const char* message) {
  if (flushing == Flushing::NotYet) write_out_ports();
  fatal(message);
}

}  // namespace jird
