// The phases of fibers, and the choice of the next.
#include "runtime/threads/scheduler.h"

#include <unistd.h>

#include <cerrno>
#include <memory>
#include <utility>

#include "runtime/control/continuation.h"
#include "runtime/data/range.h"
#include "runtime/heap/limit.h"
#include "runtime/threads/signals.h"

namespace jird {
namespace {

using Phase = Fiber::Phase;

constexpr std::array<std::pair<Fiber::Field, jird_root_index>, 4> kOwnRoots{{
    {Fiber::kFrames, JIRD_ROOT_FRAMES},
    {Fiber::kWinders, JIRD_ROOT_WINDERS},
    {Fiber::kHandlers, JIRD_ROOT_HANDLERS},
    {Fiber::kParameters, JIRD_ROOT_PARAMETERS},
}};

void save_machine(Vm* vm, Fiber fiber, Value* top) {
  move_stack_to_heap(vm, top);
  for (const auto& [field, root] : kOwnRoots) fiber.set(vm, field, vm->roots[root]);
  fiber.set(vm, Fiber::kSite, reinterpret_cast<Value>(vm->site));
}

void drop_machine(Vm* vm, Fiber fiber) {
  for (const auto& own : kOwnRoots) fiber.set(vm, own.first, JIRD_FALSE);
}

void load_machine(Vm* vm, Fiber fiber) {
  state_of(vm).stack.remove_watermark();
  for (const auto& [field, root] : kOwnRoots) vm->roots[root] = fiber[field];
  vm->site = reinterpret_cast<const jird_site*>(fiber[Fiber::kSite]);
  drop_machine(vm, fiber);
}

int open_poller_or_exit() {
  const int poller = open_poller();
  if (poller < 0) flush_and_fail("no descriptor is left for threads");
  return poller;
}

}  // namespace

Scheduler::Scheduler(State& state) : state_(state), poller_(open_poller_or_exit()) {
  preempt = preempt_fiber;
  preempt_at_return = preempt_fiber_at_return;
  roots_.fill(JIRD_FALSE);
  state.host_roots.ranges.emplace_back(roots_);
  state.host_roots.weak_holders.push_back(&children);
  state.host_roots.weak_holders.push_back(&wills);
  state.host_roots.weak_holders.push_back(&growth_);
  jird_store(&state, &roots_[kMain], Fiber::make(&state, JIRD_FALSE).value());
  for (const Root root : {kReady, kSignalWaiters, kWillWaiters})
    jird_store(&state, &roots_[root], Queue::make(&state).value());
  make_running(main());
  deliver_signals_to(&state);
}

Scheduler::~Scheduler() {
  deliver_signals_to(nullptr);
  close(poller_);
}

Scheduler& make_scheduler(Vm* vm) {
  state_of(vm).scheduler = std::make_unique<Scheduler>(state_of(vm));
  return *find_scheduler(vm);
}

bool Scheduler::is_turn_over() const {
  const Fiber fiber = running();
  if (fiber.is(Fiber::kIsSuspended)) return true;
  if (ready().is_empty() || fiber.outranks(ready().first())) return false;
  return ready().first().outranks(fiber) ||
         tick_count() - turn_started_at_ >= to_size(fiber[Fiber::kQuantum]);
}

void Scheduler::start(Fiber fiber) {
  if (!std::exchange(has_started_threads_, true)) start_ticks();
  make_ready(fiber);
}

void Scheduler::make_ready(Fiber fiber) {
  fiber.enter(Phase::Ready);
  if (fiber.is(Fiber::kIsSuspended)) return;
  ready().add(&state_, fiber);
  if (fiber.outranks(running()) && running().is(Phase::Running)) request_switch(state_);
}

void Scheduler::stop_waiting(Fiber fiber) {
  fiber.leave_queue(&state_);
  if (fiber.is(Fiber::kDeadline)) timers_.remove(fiber);
  if (fiber.is(Fiber::kAwaitsSystem)) --system_waiters_;
  fiber.set(&state_, Fiber::kAwaitsSystem, JIRD_FALSE);
  fiber.set(&state_, Fiber::kNote, JIRD_FALSE);
}

void Scheduler::wake(Fiber fiber, Value outcome) {
  stop_waiting(fiber);
  fiber.set(&state_, Fiber::kOutcome, outcome);
  if (outcome != kWoken) fiber.set(&state_, Fiber::kQueue, JIRD_FALSE);
  make_ready(fiber);
}

void Scheduler::wake_all(Value queue) {
  while (queue != JIRD_FALSE && !Queue(queue).is_empty()) wake(Queue(queue).first(), kWoken);
}

void Scheduler::disturb(Fiber fiber) {
  if (fiber.is(Phase::Waiting)) return wake(fiber, kDisturbed);
  if (!fiber.is(Fiber::kQueue)) return;
  const Queue queue(fiber[Fiber::kQueue]);
  fiber.set(&state_, Fiber::kQueue, JIRD_FALSE);
  if (!queue.is_empty()) wake(queue.first(), kDisturbed);
}

void Scheduler::end(Fiber fiber) {
  disturb(fiber);
  fiber.leave_queue(&state_);
  fiber.enter(Phase::Ended);
  drop_machine(&state_, fiber);
}

void Scheduler::set_priority(Fiber fiber, Value priority) {
  if (fiber[Fiber::kPriority] == priority) return;
  fiber.set(&state_, Fiber::kPriority, priority);
  fiber.leave_queue(&state_);
  if (fiber.is(Phase::Ready)) make_ready(fiber);
  if (fiber.is(Phase::Running)) request_switch(state_);
  if (fiber.is(Phase::Waiting) && fiber.is(Fiber::kQueue))
    Queue(fiber[Fiber::kQueue]).add(&state_, fiber);
}

void Scheduler::set_suspended(Fiber fiber, bool is_suspended) {
  fiber.set(&state_, Fiber::kIsSuspended, jird_boolean(is_suspended));
  if (!fiber.is(Phase::Ready)) return;
  fiber.leave_queue(&state_);
  make_ready(fiber);
}

Value Scheduler::begin_wait(Value queue, double deadline, Value note, bool awaits_system) {
  const bool has_deadline = deadline != HUGE_VAL;
  if (has_deadline && !(deadline > seconds_now())) return kTimedOut;
  if (!has_deadline && !awaits_system && !can_switch()) {
    return fail(&state_, "cannot wait for another thread inside a macro or a callback from C");
  }
  const Fiber fiber = running();
  fiber.enter(Phase::Waiting);
  fiber.set(&state_, Fiber::kQueue, queue);
  fiber.set(&state_, Fiber::kNote, note);
  fiber.set(&state_, Fiber::kAwaitsSystem, jird_boolean(awaits_system));
  system_waiters_ += awaits_system ? 1 : 0;
  if (queue != JIRD_FALSE) Queue(queue).add(&state_, fiber);
  if (has_deadline) timers_.add(fiber, deadline);
  return kWoken;
}

Value Scheduler::wait_in(Value queue, double deadline, Value note) {
  return begin_wait(queue, deadline, note, false);
}

void Scheduler::notice_wills() {
  if (wills.has_due()) wake_all(will_waiters());
}

Fiber Scheduler::await_next() {
  const bool stays = !can_switch();
  notice_wills();
  while (!state_.is_interrupted) {
    if (stays && running().is(Phase::Ready)) return running();
    if (!stays && !ready().is_empty()) return ready().first();
    if (timers_.is_empty() && system_waiters_ == 0) {
      set_suspended(main(), false);
      wake(main(), kDeadlocked);
    } else {
      notice_events(true);
    }
  }
  return stays ? running() : main();
}

void Scheduler::make_running(Fiber fiber) {
  if (fiber.is(Phase::Waiting)) stop_waiting(fiber);
  fiber.leave_queue(&state_);
  fiber.set(&state_, Fiber::kQueue, JIRD_FALSE);
  fiber.enter(Phase::Running);
  jird_store(&state_, &roots_[kRunning], fiber.value());
  turn_started_at_ = tick_count();
}

Value* Scheduler::take_turns(Value* top) {
  const Fiber last = running();
  const Fiber next = await_next();
  make_running(next);
  if (next == last) return top;
  ++switch_count_;
  if (last.is(Phase::Ended)) {
    recheck_memory(state_);
  } else {
    save_machine(&state_, last, top);
  }
  load_machine(&state_, next);
  return state_.stack.base();
}

// The thread that was running has lost its frames.
void Scheduler::return_to_main() {
  if (running() != main()) end(running());
  set_suspended(main(), false);
  make_running(main());
}

bool Scheduler::watch_growth() {
  roots_[kBlamed] = JIRD_FALSE;
  growth_.start();
  return has_started_threads_;
}

void Scheduler::blame_growth(size_t stack_words) {
  jird_store(&state_, &roots_[kBlamed], growth_.finish(running(), stack_words).value());
}

bool Scheduler::is_running_blamed() const {
  const Value blamed = roots_[kBlamed];
  return blamed == JIRD_FALSE || Fiber(blamed) == running() || Fiber(blamed).is(Phase::Ended);
}

bool Scheduler::takes_blame() {
  if (!is_running_blamed()) return false;
  roots_[kBlamed] = JIRD_FALSE;
  return true;
}

}  // namespace jird
