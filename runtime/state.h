// The whole of a machine. Generated code sees only its `jird_vm` part.
#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "runtime/abi/code.h"
#include "runtime/control/stack.h"
#include "runtime/heap/heap.h"
#include "runtime/heap/roots.h"
#include "runtime/io/ending.h"
#include "runtime/io/open_files.h"
#include "runtime/symbols.h"
#include "runtime/threads/hooks.h"

namespace jird {

class Expander;

// The machine's registers while C++ runs, and what Scheme handed to it.
struct Parking {
  Value* top;
  Value* hp;
  size_t depth = 0;      // of calls from C++
  size_t outermost = 1;  // the greatest depth at which no Scheme code waits for C
  Value result = JIRD_VOID;
  bool was_raised = false;

  // Whether no Scheme code runs or waits. Never so in an executable, or under `call_and_exit`.
  [[nodiscard]] bool is_scheme_idle() const { return depth < outermost; }
};

// How often the whole heap is verified under JIRD_GC_STRESS.
struct Stress {
  ptrdiff_t credit = ptrdiff_t{1} << 21;  // a short run has enough for every collection
  size_t checks = 0;
};

// What has been done about live data that is past the limit.
enum class Shortage : uint8_t {
  None,
  Watched,  // to find the thread that is the cause
  Blamed,   // that thread gets an error at its next poll
  Told,
};

struct State : jird_vm {
  State();

  Heap heap;
  Stack stack;
  SymbolTable symbols;
  OpenFiles open_files;
  HostRoots host_roots;
  Expander* expander = nullptr;                 // for the `Hosted` primitives
  std::unique_ptr<WeakHolder> bytecode;         // made on first use
  std::unique_ptr<WeakHolder> foreign_objects;  // made on first use
  Parking parking{stack.base(), heap.inline_start()};
  std::atomic<bool> is_interrupted = false;
  std::unique_ptr<ThreadHooks> scheduler;  // made on first use
  std::atomic<bool> is_switch_due = false;
  bool is_switch_held = false;
  Reservation extra_args_memory;
  const jird_program* program = nullptr;
  std::span<char* const> arguments;

  Value* stack_end = nullptr;  // what `stack_limit` is unless a collection is wanted
  size_t stress_interval = 0;  // pairs between collections, when testing the collector
  Stress stress;
  Shortage shortage = Shortage::None;
  size_t grace_bytes = 0;  // during a shortage, it stands in for the limit
  EndingGuard ending_guard{this};
};

inline State& state_of(Vm* vm) { return *static_cast<State*>(vm); }

// Makes generated code stop at its next poll.
inline void request_collection(Vm* vm) {
  vm->heap_limit = nullptr;
  vm->stack_limit = nullptr;
}

// Makes generated code see to the scheduler at its next poll of the stack. Safe in a signal
// handler.
inline void request_switch(State& state) {
  state.is_switch_due = true;
  state.stack_limit = nullptr;
}

inline void release_switches(State& state) {
  state.is_switch_held = false;
  if (state.is_switch_due.load(std::memory_order_relaxed)) state.stack_limit = nullptr;
}

Value* allocate_slowly(Vm* vm, size_t words);

// `allocate`, for the runtime's hottest callers.
inline Value* allocate_inline(Vm* vm, size_t words) {
  Heap& heap = state_of(vm).heap;
  if (words >= OldSpace::kLargeWords || heap.primitive_next + words > heap.primitive_limit)
      [[unlikely]] {
    return allocate_slowly(vm, words);
  }
  return heap.take_for_primitive(words);
}

inline Value allocate_bytes_inline(Vm* vm, jird_kind kind, size_t bytes) {
  Value* words = allocate_inline(vm, 1 + (bytes + sizeof(Value) - 1) / sizeof(Value));
  words[0] = JIRD_HEADER(kind, bytes);
  return tagged(words, JIRD_TAG_OBJECT);
}

// Sets the limits that polls test, for empty nurseries.
void reset_limits(State& state);

}  // namespace jird
