// Calls from C++ into Scheme. The collector may run in one, so a raw `Value` does not survive it.
#pragma once

#include <span>

#include "runtime/abi/code.h"
#include "runtime/control/backtrace.h"
#include "runtime/runtime.h"

namespace jird {

// Blames the latest call, by its name.
inline constexpr jird_site kCallerSite{};

struct Outcome {
  Value value;
  bool was_raised;  // nothing inside the call handled it, and `value` is what was raised
  const jird_site* site = nullptr;  // the latest call in the user's code
  Backtrace backtrace = {};         // of a raise
};

// Scheme must not be running, or be waiting in a JIRD_REENTRANT primitive. The call starts with no
// exception handlers, and a raise leaves its `dynamic-wind`s. To enter a continuation from inside
// or outside it is an error; one from an earlier call at the same depth ends this call instead.
Outcome call(Vm* vm, Value procedure, std::span<const Value> args = {});

// The same for a caller that will exit on an error. As in an executable, no `after` thunk runs.
Outcome call_without_unwinding(Vm* vm, Value procedure, std::span<const Value> args = {});

// The part that those share with callbacks. The stack must be empty, and the caller keeps the
// frames below it. Handlers and the rest stay as they are.
Outcome call_at_barrier(Vm* vm, Value procedure, std::span<const Value> args);
// Ends that call, as having raised r0.
jird_code leave_raising;

// Calls a procedure of no arguments as the whole of a program, and exits as an executable does.
[[noreturn]] void call_and_exit(Vm* vm, Value procedure);

// For the body of a JIRD_REENTRANT primitive to return: raises any object.
Value fail_raising(Vm* vm, Value raised);

// Makes every `call` end soon, as if it had raised an error that no handler sees, until the state's
// `is_interrupted` is cleared. Safe in a signal handler, but not under `call_and_exit`.
void interrupt(Vm* vm);
jird_code abandon_call;

using ReentrantBody = Value (*)(Vm*, Value, Value, Value);
// Calls the body in r3 on r0 to r2, with the machine parked, and returns or raises.
jird_code call_reentrant;

// Defines the `Control` primitive `id` by a C++ body that may use `call`, and may return
// JIRD_FAILED. The body always gets three arguments, and ignores those that its row lacks. No
// C++ exception may leave it.
#define JIRD_REENTRANT(id, body)                                               \
  JIRD_CODE(jird_##id) {                                                       \
    r3 = reinterpret_cast<jird_value>(static_cast<jird::ReentrantBody>(body)); \
    JIRD_JUMP(jird::call_reentrant);                                           \
  }

}  // namespace jird
