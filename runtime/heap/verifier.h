// Checks of the heap, for JIRD_GC_STRESS. Each aborts the process at a fault, and says what it is.
#pragma once

#include "runtime/heap/root_walk.h"

namespace jird {

// Before a collection: the young objects, and the roots, frames and slots that lead to them.
void verify_young(State& state, const Stop& stop);

// After a collection: every root, frame and object. Nothing is young by then, so a pointer to a
// nursery is one that the write barrier did not record. Returns how many words it has read.
size_t verify_heap(State& state, const Stop& stop);

}  // namespace jird
