#pragma once

#include "runtime/state.h"

namespace jird {

// Empties the stack, which ends at `top`, into the chain at JIRD_ROOT_FRAMES.
void move_stack_to_heap(Vm* vm, Value* top);

}  // namespace jird
