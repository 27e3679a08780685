// The primitives under :std/os/signal and its kin.
#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <string_view>

#include "runtime/io/ending.h"
#include "runtime/os/poller.h"
#include "runtime/text/string.h"
#include "runtime/threads/scheduler.h"
#include "runtime/threads/signals.h"

#define JIRD_ROWS "runtime/prims/prelude/signals.def"
#include "runtime/prim_bodies.h"

using namespace jird;

namespace {

struct Constant {
  std::string_view name;
  int value;
};

#define JIRD_NAMED(name) {#name, name}
constexpr auto kConstants = std::to_array<Constant>({
    JIRD_NAMED(SIGHUP),    JIRD_NAMED(SIGINT),    JIRD_NAMED(SIGQUIT),     JIRD_NAMED(SIGILL),
    JIRD_NAMED(SIGTRAP),   JIRD_NAMED(SIGABRT),   JIRD_NAMED(SIGBUS),      JIRD_NAMED(SIGFPE),
    JIRD_NAMED(SIGKILL),   JIRD_NAMED(SIGUSR1),   JIRD_NAMED(SIGSEGV),     JIRD_NAMED(SIGUSR2),
    JIRD_NAMED(SIGPIPE),   JIRD_NAMED(SIGALRM),   JIRD_NAMED(SIGTERM),     JIRD_NAMED(SIGCHLD),
    JIRD_NAMED(SIGCONT),   JIRD_NAMED(SIGSTOP),   JIRD_NAMED(SIGTSTP),     JIRD_NAMED(SIGTTIN),
    JIRD_NAMED(SIGTTOU),   JIRD_NAMED(SIGURG),    JIRD_NAMED(SIGXCPU),     JIRD_NAMED(SIGXFSZ),
    JIRD_NAMED(SIGVTALRM), JIRD_NAMED(SIGPROF),   JIRD_NAMED(SIGWINCH),    JIRD_NAMED(SIGIO),
    JIRD_NAMED(SIGSYS),    JIRD_NAMED(SIG_BLOCK), JIRD_NAMED(SIG_UNBLOCK), JIRD_NAMED(SIG_SETMASK),
    {"SIGMAX", NSIG},
});

// A number that does not fit must not pass for another.
bool is_int(Value fixnum) {
  return jird_fixnum(static_cast<int>(jird_fixnum_value(fixnum))) == fixnum;
}
int to_int(Value fixnum) {
  return is_int(fixnum) ? static_cast<int>(jird_fixnum_value(fixnum)) : -1;
}
Value outcome_of(int result) { return jird_fixnum(result < 0 ? -errno : result); }

bool check_set(Vm* vm, Value set) {
  if (set == JIRD_FALSE || jird_length_of(set) == sizeof(sigset_t)) return true;
  fail_expected(vm, "a set of signals", set);
  return false;
}

sigset_t* as_set(Value set) {
  return set == JIRD_FALSE ? nullptr : reinterpret_cast<sigset_t*>(jird_bytes(set));
}

}  // namespace

Value jird_signal_constant(Vm* vm, Value name) {
  const auto* found =
      std::ranges::find(kConstants, string_to_utf8(symbol_name(name)), &Constant::name);
  return found == kConstants.end() ? JIRD_FALSE : jird_fixnum(found->value);
}

Value jird_send_signal(Vm* vm, Value process, Value number) {
  return is_int(process) ? outcome_of(kill(to_int(process), to_int(number))) : jird_fixnum(-ESRCH);
}

Value jird_make_signal_set(Vm* vm, Value is_full) {
  const Value set = allocate_bytes(vm, JIRD_BYTEVECTOR, sizeof(sigset_t));
  std::memset(jird_bytes(set), 0, sizeof(sigset_t));
  is_full != JIRD_FALSE ? sigfillset(as_set(set)) : sigemptyset(as_set(set));
  return set;
}

Value jird_change_signal_set(Vm* vm, Value set, Value number, Value change) {
  if (!check_set(vm, set)) return JIRD_FAILED;
  if (change == JIRD_TRUE) return outcome_of(sigaddset(as_set(set), to_int(number)));
  if (change == JIRD_FALSE) return outcome_of(sigdelset(as_set(set), to_int(number)));
  return outcome_of(sigismember(as_set(set), to_int(number)));
}

Value jird_mask_signals(Vm* vm, Value how, Value set, Value previous) {
  if (!check_set(vm, set) || !check_set(vm, previous)) return JIRD_FAILED;
  return outcome_of(sigprocmask(to_int(how), as_set(set), as_set(previous)));
}

Value jird_signal_queue(Vm* vm, Value descriptor, Value set) {
  return check_set(vm, set) ? outcome_of(open_signal_queue(to_int(descriptor), *as_set(set)))
                            : JIRD_FAILED;
}

// The scheduler has the ticks, and goes on hearing of children. After a fault nothing can go on.
Value jird_catch_signal(Vm* vm, Value signal, Value catches) {
  const int number = to_int(signal);
  constexpr std::array kRefused{SIGVTALRM, SIGSEGV, SIGBUS, SIGFPE, SIGILL};
  if (std::ranges::count(kRefused, number) != 0) return jird_fixnum(-EINVAL);
  if (catches != JIRD_FALSE) return jird_fixnum(-scheduler_of(vm).listen_for_signal(number));
  if (number != SIGCHLD && std::signal(number, SIG_DFL) == SIG_ERR) return outcome_of(-1);
  protect_output();
  return jird_fixnum(0);
}

Value jird_take_signal(Vm* vm) { return jird_fixnum(take_signal()); }

Value jird_share_ending(Vm* vm, Value child) {
  share_ending_with(child == JIRD_FALSE ? 0 : to_int(child));
  return JIRD_VOID;
}
