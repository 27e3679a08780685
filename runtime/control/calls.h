#pragma once

#include "runtime/control/stack.h"

namespace jird {

// The arguments of a call as one value: the only one, or a JIRD_VALUES.
Value arguments_as_value(Vm* vm, size_t count, Value r0, Value r1, Value r2, Value r3, Value r4,
                         Value r5);

}  // namespace jird
