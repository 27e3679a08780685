// A signal interrupts only a read that has begun, and libedit begins one after showing its prompt.
// So Ctrl-C starts a timer, whose signals go on interrupting reads until it has been dealt with.
#include "driver/repl/interrupt_handler.h"

#include <sys/time.h>

#include <atomic>

#include "runtime/control/reentry.h"
#include "runtime/state.h"

namespace jird {
namespace {

Vm* interruptible_machine = nullptr;
std::atomic<bool> is_reminding = false;

void remind_every(timeval interval) {
  const itimerval timer{interval, interval};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

void on_control_c(int /*number*/) {
  constexpr timeval kInterval{0, 50'000};
  interrupt(interruptible_machine);
  is_reminding = true;
  remind_every(kInterval);
}

// Without SA_RESTART.
void interrupt_reads_on(int number, void (*handler)(int), struct sigaction& earlier) {
  struct sigaction action = {};
  action.sa_handler = handler;
  sigaction(number, &action, &earlier);
}

}  // namespace

InterruptHandler::InterruptHandler(Vm* vm) {
  interruptible_machine = vm;
  interrupt_reads_on(SIGALRM, [](int) {}, earlier_alarm_);
  interrupt_reads_on(SIGINT, on_control_c, earlier_interrupt_);
}

InterruptHandler::~InterruptHandler() {
  sigaction(SIGINT, &earlier_interrupt_, nullptr);
  clear();
  sigaction(SIGALRM, &earlier_alarm_, nullptr);
}

// A Ctrl-C that comes meanwhile must not leave the timer running for a machine that goes on.
void InterruptHandler::clear() {
  sigset_t control_c;
  sigset_t earlier;
  sigemptyset(&control_c);
  sigaddset(&control_c, SIGINT);
  pthread_sigmask(SIG_BLOCK, &control_c, &earlier);
  if (is_reminding.exchange(false) && !is_ending()) remind_every({});
  state_of(interruptible_machine).is_interrupted = false;
  pthread_sigmask(SIG_SETMASK, &earlier, nullptr);
}

}  // namespace jird
