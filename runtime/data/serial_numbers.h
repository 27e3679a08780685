// Objects move, so one that must be told apart by its identity gets a number.
#pragma once

#include "runtime/runtime.h"

namespace jird {

// A fixnum, or JIRD_FAILED. `numbering` is `%numbering` of stdlib/gerbil/core/serial-numbers.ss.
Value serial_number(Vm* vm, Value numbering, Value object);

}  // namespace jird
