#pragma once

#include "runtime/abi/code.h"

namespace jird {

// Enters the continuation in r6 with the value in r0, although it was captured under another number
// of calls from C++, which is the fixnum in r1. That is an error, unless it leaves a callback: then
// the callback returns to C, and the continuation is entered once C has returned.
jird_code cross_barrier;

// Whether the innermost call from C++ is a callback.
bool is_in_callback(jird_vm* vm);
// Leaves it in the same way, to go on with the `jird_code` in r1.
jird_code leave_callback_for;

}  // namespace jird
