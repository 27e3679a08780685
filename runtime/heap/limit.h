// Holds a program to JIRD_HEAP_MAX.
#pragma once

#include <span>

#include "runtime/state.h"

namespace jird {

// Collects, and sees whether there is a shortage. Returns the new heap pointer.
Value* collect_within_limit(State& state, Value* top, Value* hp, std::span<Value> registers);

// If the running thread is to be told of a shortage now, leaves the error in `failure`.
bool reports_shortage(State& state, const Value* top);

// For when the stack has been dropped, which is how a program deals with running out of memory. It
// must be seen to be under the limit again, or the next time would count as the same.
inline void recheck_memory(State& state) {
  if (state.shortage != Shortage::Told) [[likely]]
    return;
  state.heap.major_threshold = 0;
  request_collection(&state);
}

}  // namespace jird
