// The primitives that take the machine from one fiber and give it to another.
#include <cerrno>

#include "runtime/control/continuation.h"
#include "runtime/control/errors.h"
#include "runtime/control/reentry.h"
#include "runtime/foreign/callbacks.h"
#include "runtime/heap/limit.h"
#include "runtime/io/port_view.h"
#include "runtime/threads/scheduler.h"

#define JIRD_ROWS "runtime/prims/prelude/threads.def"
#include "runtime/prim_bodies.h"

namespace jird {
namespace {

jird_code run_interrupts;

JIRD_CODE(after_interrupt) {
  sp -= 2;
  r0 = sp[0];
  JIRD_JUMP(run_interrupts);
}
constexpr FixedFrame kInterruptFrame{after_interrupt, nullptr, 2, 0, 1};

// Calls the thunks that other threads have left for this one, and then returns r0.
JIRD_CODE(run_interrupts) {
  const Fiber fiber = find_scheduler(vm)->running();
  const Value thunks = fiber[Fiber::kInterrupts];
  if (thunks == JIRD_NULL) [[likely]] {
    JIRD_JUMP(JIRD_RETURN_CODE(sp));
  }
  fiber.set(vm, Fiber::kInterrupts, JIRD_CDR(thunks));
  sp[0] = r0;
  sp[1] = kInterruptFrame.word();
  sp += 2;
  JIRD_CALL(JIRD_CAR(thunks), 0);
}

[[gnu::noinline]] JIRD_CODE(raise_deadlock) {
  fail_os(vm, "deadlock: every thread is waiting for another", {}, EDEADLK, ErrorKind::General);
  JIRD_RAISE_FAILURE(&kCallerSite);
}

[[gnu::noinline]] void offer_turn(Vm* vm) {
  Scheduler& scheduler = scheduler_of(vm);
  const Fiber fiber = scheduler.running();
  if (fiber.is(Fiber::Phase::Ended)) return;
  if (scheduler.has_ready()) {
    scheduler.notice_deadlines();
  } else {
    scheduler.notice_events(false);
  }
  fiber.set(vm, Fiber::kOutcome, JIRD_VOID);
  scheduler.make_ready(fiber);
}

}  // namespace

JIRD_CODE(switch_fibers) {
  State& state = state_of(vm);
  Scheduler& scheduler = *find_scheduler(vm);
  release_switches(state);
  // A thread that ends under a callback lets C return first.
  if (scheduler.running().is(Fiber::Phase::Ended) && is_in_callback(vm)) [[unlikely]] {
    r1 = reinterpret_cast<Value>(switch_fibers);
    JIRD_JUMP(leave_callback_for);
  }
  // What this fiber has made must be told from what the next one does.
  if (state.shortage == Shortage::Watched) [[unlikely]] {
    move_stack_to_heap(vm, sp);
    sp = state.stack.base();
    hp = collect_within_limit(state, sp, hp, {});
  }
  sp = scheduler.take_turns(sp);
  if (state.shortage == Shortage::Blamed && scheduler.is_running_blamed()) [[unlikely]] {
    request_collection(vm);
  }
  if (state.is_interrupted) [[unlikely]] {
    JIRD_JUMP(abandon_call);
  }
  r0 = scheduler.running()[Fiber::kOutcome];
  if (r0 == kDeadlocked) [[unlikely]] {
    JIRD_JUMP(raise_deadlock);
  }
  JIRD_JUMP(run_interrupts);
}

JIRD_CODE(finish_wait) {
  if (r0 == kWoken) JIRD_JUMP(switch_fibers);
  release_switches(state_of(vm));
  if (r0 != JIRD_FAILED) JIRD_JUMP(JIRD_RETURN_CODE(sp));
  JIRD_RAISE_FAILURE(&kCallerSite);
}

}  // namespace jird

using namespace jird;

JIRD_CODE(jird_yield_turn) {
  offer_turn(vm);
  JIRD_JUMP(switch_fibers);
}

JIRD_CODE(jird_wait_in) {
  r0 = scheduler_of(vm).wait_in(r0, jird_flonum_value(r1), r2);
  JIRD_JUMP(finish_wait);
}

JIRD_CODE(jird_wait_for_descriptor) {
  r0 = scheduler_of(vm).wait_for_descriptor(static_cast<int>(jird_fixnum_value(r0)),
                                            r1 != JIRD_FALSE, jird_flonum_value(r2));
  JIRD_JUMP(finish_wait);
}

JIRD_CODE(jird_wait_for_port) {
  const PortView port(r0);
  if (!port.has(PortView::kClosed) && !port.is_in_memory()) {
    r0 = jird_fixnum(port.descriptor());
    JIRD_JUMP(jird_wait_for_descriptor);
  }
  r0 = kDisturbed;
  JIRD_JUMP(finish_wait);
}

JIRD_CODE(jird_wait_for_signal) {
  r0 = scheduler_of(vm).wait_for_signal(jird_flonum_value(r0));
  JIRD_JUMP(finish_wait);
}
