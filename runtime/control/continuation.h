#pragma once

#include "runtime/state.h"

namespace jird {

// Empties the stack, which ends at `top`, into the chain at JIRD_ROOT_FRAMES.
void move_stack_to_heap(Vm* vm, Value* top);

// For when the stack has been dropped, which is how a program deals with running out of memory. It
// must be seen to be under the limit again, or the next time would count as the same.
inline void recheck_memory(State& state) {
  if (state.grace_bytes == 0) [[likely]]
    return;
  state.heap.major_threshold = 0;
  request_collection(&state);
}

}  // namespace jird
