// A call from C++ first moves the frames of its caller to the heap, and starts on an empty stack
// with a barrier frame. So a continuation inside it ends at that barrier.
#include "runtime/control/reentry.h"

#include <algorithm>
#include <array>
#include <utility>

#include "runtime/control/call_walk.h"
#include "runtime/control/continuation.h"
#include "runtime/control/errors.h"
#include "runtime/foreign/callbacks.h"
#include "runtime/heap/limit.h"
#include "runtime/prims.h"
#include "runtime/state.h"

namespace jird {
namespace {

// Each level has frames of the expander on the C++ stack.
constexpr size_t kMaxDepth = 1000;

constexpr std::array kSavedRoots{JIRD_ROOT_WINDERS, JIRD_ROOT_HANDLERS, JIRD_ROOT_PARAMETERS,
                                 JIRD_ROOT_FRAMES};

// Once the code that called this returns, so does `run`.
void park_with(Vm* vm, Value* sp, Value* hp, Value result, bool was_raised) {
  Parking& parking = state_of(vm).parking;
  parking.top = sp;
  parking.hp = hp;
  parking.result = result;
  parking.was_raised = was_raised;
}

JIRD_CODE(reach_barrier) { park_with(vm, sp, hp, r0, false); }
constexpr FixedFrame kBarrierFrame{reach_barrier, nullptr, 1, 0, 0};

// What the outermost handler of a call captures.
enum BarrierCaptured : uint8_t { kOuterWinders, kBarrierDepth };

template <bool Unwinds>
JIRD_CODE(outermost_handler) {
  // A callback must return to C first.
  r1 = JIRD_CAPTURED(r6, kBarrierDepth);
  if (static_cast<size_t>(jird_fixnum_value(r1)) < state_of(vm).parking.depth)
    JIRD_JUMP(cross_barrier);
  const Value outer_winders = JIRD_CAPTURED(r6, kOuterWinders);
  if (!Unwinds || vm->roots[JIRD_ROOT_WINDERS] == outer_winders) JIRD_JUMP(leave_raising);
  r1 = r6;
  r2 = outer_winders;
  JIRD_CALL(vm->roots[JIRD_ROOT_REWINDER], 3);
}

Value make_outermost_handler(Vm* vm, jird_code* code) {
  const Value depth = jird_fixnum(static_cast<int64_t>(state_of(vm).parking.depth + 1));
  const Value object = make_object(
      vm, JIRD_PROCEDURE, {reinterpret_cast<Value>(code), vm->roots[JIRD_ROOT_WINDERS], depth});
  return object - JIRD_TAG_OBJECT + JIRD_TAG_PROCEDURE;
}

void run(State& state, Value* sp, Value procedure, std::span<const Value> args) {
  Value* all = state.extra_args - JIRD_ARG_REGISTERS;
  std::ranges::copy(args, all);
  JIRD_PROCEDURE_CODE(procedure)
  (&state, sp, state.parking.hp, all[0], all[1], all[2], all[3], all[4], all[5], procedure,
   args.size(), 0, 0, 0, 0);
}

Outcome call_under(Vm* vm, jird_code* handler, Value procedure, std::span<const Value> args) {
  State& state = state_of(vm);
  Parking& parking = state.parking;
  if (!jird_is_procedure(procedure)) {
    fail_expected(vm, "a procedure", procedure);
    return {vm->failure, true, vm->site};
  }
  if (parking.depth >= kMaxDepth) {
    fail(vm, "macros and eval run inside each other too deeply");
    return {vm->failure, true, vm->site};
  }
  move_stack_to_heap(vm, parking.top);
  RootList saved;
  for (const auto root : kSavedRoots) saved.values.push_back(vm->roots[root]);
  state.host_roots.lists.push_back(&saved);
  const jird_site* outer_site = vm->site;
  vm->roots[JIRD_ROOT_HANDLERS] = make_pair(vm, make_outermost_handler(vm, handler), JIRD_NULL);

  Outcome outcome = call_at_barrier(vm, procedure, args);
  outcome.site = std::exchange(vm->site, outer_site);
  if (outcome.was_raised) {
    CallWalk waiting(state, parking.top);
    waiting.start_at(outcome.site);
    outcome.backtrace = backtrace_of(vm, outcome.value, waiting);
  }
  if (parking.is_scheme_idle() && state.scheduler != nullptr) state.scheduler->return_to_main();
  recheck_memory(state);
  parking.top = state.stack.base();
  for (size_t i = 0; i < kSavedRoots.size(); ++i) vm->roots[kSavedRoots[i]] = saved.values[i];
  std::erase(state.host_roots.lists, &saved);
  return outcome;
}

}  // namespace

JIRD_CODE(leave_raising) { park_with(vm, sp, hp, r0, true); }

Outcome call_at_barrier(Vm* vm, Value procedure, std::span<const Value> args) {
  State& state = state_of(vm);
  Parking& parking = state.parking;
  Value* base = state.stack.base();
  vm->roots[JIRD_ROOT_FRAMES] = JIRD_FALSE;
  *base = kBarrierFrame.word();
  ++parking.depth;
  run(state, base + 1, procedure, args);
  --parking.depth;
  state.stack.remove_watermark();
  return {parking.result, std::exchange(parking.was_raised, false)};
}

Outcome call(Vm* vm, Value procedure, std::span<const Value> args) {
  return call_under(vm, outermost_handler<true>, procedure, args);
}

Outcome call_without_unwinding(Vm* vm, Value procedure, std::span<const Value> args) {
  return call_under(vm, outermost_handler<false>, procedure, args);
}

void call_and_exit(Vm* vm, Value procedure) {
  State& state = state_of(vm);
  state.parking.outermost = 0;
  run(state, state.stack.base(), procedure, {});
  __builtin_trap();
}

Value fail_raising(Vm* vm, Value raised) {
  vm->failure = raised;
  state_of(vm).parking.was_raised = true;
  return JIRD_FAILED;
}

JIRD_CODE(call_reentrant) {
  Parking& parking = state_of(vm).parking;
  parking.top = sp;
  parking.hp = hp;
  r0 = reinterpret_cast<ReentrantBody>(r3)(vm, r0, r1, r2);
  sp = parking.top;
  hp = parking.hp;
  const bool was_raised = std::exchange(parking.was_raised, false);
  if (state_of(vm).is_interrupted) JIRD_JUMP(abandon_call);
  if (r0 != JIRD_FAILED) JIRD_JUMP(JIRD_RETURN_CODE(sp));
  if (!was_raised) {
    JIRD_RAISE_FAILURE(&kCallerSite);
  }
  r0 = vm->failure;
  JIRD_JUMP(jird_raise);
}

void interrupt(Vm* vm) {
  state_of(vm).is_interrupted = true;
  request_collection(vm);
}

JIRD_CODE(abandon_call) {
  request_collection(vm);
  fail(vm, "interrupted");
  park_with(vm, sp, hp, vm->failure, true);
}

}  // namespace jird
