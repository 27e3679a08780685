// The primitives that make and steer fibers, without switching.
#include <algorithm>
#include <cmath>

#include "runtime/data/range.h"
#include "runtime/threads/scheduler.h"
#include "runtime/threads/signals.h"

#define JIRD_ROWS "runtime/prims/prelude/threads.def"
#include "runtime/prim_bodies.h"

using namespace jird;

Value jird_hold_switches(Vm* vm) {
  state_of(vm).is_switch_held = true;
  return JIRD_VOID;
}

Value jird_release_switches(Vm* vm) {
  release_switches(state_of(vm));
  return JIRD_VOID;
}

Value jird_can_switch_p(Vm* vm) { return jird_boolean(scheduler_of(vm).can_switch()); }

Value jird_running_owner(Vm* vm) {
  const Scheduler* scheduler = find_scheduler(vm);
  return scheduler == nullptr ? JIRD_FALSE : scheduler->running()[Fiber::kOwner];
}

Value jird_main_fiber(Vm* vm) { return scheduler_of(vm).main().value(); }
Value jird_make_fiber(Vm* vm, Value owner) { return Fiber::make(vm, owner).value(); }

// It has no frames, and its first interrupt is its whole work.
Value jird_start_fiber(Vm* vm, Value object, Value thunk) {
  const Fiber fiber(object);
  fiber.set(vm, Fiber::kInterrupts, make_pair(vm, thunk, JIRD_NULL));
  scheduler_of(vm).start(fiber);
  return JIRD_VOID;
}

Value jird_end_fiber(Vm* vm, Value fiber) {
  Fiber(fiber).set(vm, Fiber::kInterrupts, JIRD_NULL);
  scheduler_of(vm).end(Fiber(fiber));
  return JIRD_VOID;
}

Value jird_interrupt_fiber(Vm* vm, Value object, Value thunk) {
  const Fiber fiber(object);
  Value* end = jird_vector_items(object) + Fiber::kInterrupts;
  while (*end != JIRD_NULL) end = &JIRD_CDR(*end);
  jird_store(vm, end, make_pair(vm, thunk, JIRD_NULL));
  scheduler_of(vm).disturb(fiber);
  return JIRD_VOID;
}

Value jird_suspend_fiber(Vm* vm, Value fiber, Value is_suspended) {
  scheduler_of(vm).set_suspended(Fiber(fiber), is_suspended != JIRD_FALSE);
  return JIRD_VOID;
}

Value jird_set_fiber_priority(Vm* vm, Value fiber, Value priority) {
  scheduler_of(vm).set_priority(Fiber(fiber), priority);
  return JIRD_VOID;
}

Value jird_set_fiber_quantum(Vm* vm, Value fiber, Value seconds) {
  const double ticks = std::clamp(std::round(jird_flonum_value(seconds) / kTickSeconds), 1.0, 1e15);
  Fiber(fiber).set(vm, Fiber::kQuantum, from_size(static_cast<size_t>(ticks)));
  return JIRD_VOID;
}

Value jird_fiber_wait(Vm* vm, Value object) {
  const Fiber fiber(object);
  if (!fiber.is(Fiber::Phase::Waiting)) return JIRD_FALSE;
  return make_pair(vm, fiber[Fiber::kNote], fiber[Fiber::kDeadline]);
}

Value jird_make_waiters(Vm* vm) { return Queue::make(vm).value(); }

Value jird_wake_first(Vm* vm, Value waiters) {
  if (Queue(waiters).is_empty()) return JIRD_FALSE;
  const Fiber fiber = Queue(waiters).first();
  const Value note = fiber[Fiber::kNote];
  find_scheduler(vm)->wake(fiber, kWoken);
  return note;
}

Value jird_wake_all(Vm* vm, Value waiters) {
  if (Scheduler* scheduler = find_scheduler(vm)) scheduler->wake_all(waiters);
  return JIRD_VOID;
}

Value jird_forget_descriptor(Vm* vm, Value descriptor) {
  if (Scheduler* scheduler = find_scheduler(vm))
    scheduler->forget_descriptor(static_cast<int>(jird_fixnum_value(descriptor)));
  return JIRD_VOID;
}
