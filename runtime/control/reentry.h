// Calls from C++ into Scheme. The collector may run in one, so a raw `Value` does not survive it.
#pragma once

#include <span>

#include "runtime/abi/code.h"
#include "runtime/runtime.h"

namespace jird {

struct Outcome {
  Value value;
  bool was_raised;  // nothing inside the call handled it, and `value` is what was raised
};

// Scheme must not be running, or be waiting in a JIRD_REENTRANT primitive. The call starts with no
// exception handlers, and no continuation crosses it.
Outcome call(Vm* vm, Value procedure, std::span<const Value> args = {});

// Calls a procedure of no arguments as the whole of a program, and exits as an executable does.
[[noreturn]] void call_and_exit(Vm* vm, Value procedure);

// For the body of a JIRD_REENTRANT primitive to return: raises any object.
Value fail_raising(Vm* vm, Value raised);

using ReentrantBody = Value (*)(Vm*, Value, Value, Value);
// Calls the body in r3 on r0 to r2, with the machine parked, and returns or raises.
jird_code call_reentrant;

// Defines the `Control` primitive `id` by a C++ body that may use `call`, and may return
// JIRD_FAILED. The body always gets three arguments, and ignores those that its row lacks.
#define JIRD_REENTRANT(id, body)                                               \
  JIRD_CODE(jird_##id) {                                                       \
    r3 = reinterpret_cast<jird_value>(static_cast<jird::ReentrantBody>(body)); \
    JIRD_JUMP(jird::call_reentrant);                                           \
  }

}  // namespace jird
