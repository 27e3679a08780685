#pragma once

#include "runtime/abi/code.h"

namespace jird {

// Enters the continuation in r6 with the value in r0, although it was captured under another number
// of calls from C++, which is the fixnum in r1. That is an error, unless it leaves a callback: then
// the callback returns to C, and the continuation is entered once C has returned.
jird_code cross_barrier;

}  // namespace jird
