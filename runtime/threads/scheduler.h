// Decides which thread runs. A program gets one when it first starts a thread, or waits as one.
#pragma once

#include <array>
#include <vector>

#include "runtime/os/poller.h"
#include "runtime/threads/children.h"
#include "runtime/threads/fiber.h"
#include "runtime/threads/growth.h"
#include "runtime/threads/hooks.h"
#include "runtime/threads/timers.h"
#include "runtime/threads/wills.h"

namespace jird {

// How a wait has ended.
constexpr Value kWoken = JIRD_TRUE;
constexpr Value kTimedOut = JIRD_FALSE;
constexpr Value kDisturbed = JIRD_VOID;  // for no cause that it waited for
constexpr Value kDeadlocked = JIRD_EOF;  // it raises an error instead of returning

class Scheduler final : public ThreadHooks {
 public:
  explicit Scheduler(State& state);
  ~Scheduler() override;

  [[nodiscard]] Fiber main() const { return Fiber(roots_[kMain]); }
  [[nodiscard]] Fiber running() const { return Fiber(roots_[kRunning]); }
  [[nodiscard]] bool has_ready() const { return !ready().is_empty(); }
  [[nodiscard]] size_t switch_count() const { return switch_count_; }
  // Not while C code waits for Scheme, since that has frames on the one C stack.
  [[nodiscard]] bool can_switch() const { return state_.parking.depth <= state_.parking.outermost; }
  // Whether the running fiber has had its turn, and another is ready for one.
  [[nodiscard]] bool is_turn_over() const;

  // These change what a fiber is to do next. None switches.
  void start(Fiber fiber);
  void make_ready(Fiber fiber);
  void wake(Fiber fiber, Value outcome);
  void wake_all(Value queue) override;
  // Ends a fiber's wait. If it was woken but has not yet acted on that, the next in line may.
  void disturb(Fiber fiber);
  void end(Fiber fiber);
  void set_priority(Fiber fiber, Value priority);
  void set_suspended(Fiber fiber, bool is_suspended);

  // These make the running fiber wait, as of the next `take_turns`, and return kWoken. Or else they
  // return kTimedOut, or JIRD_FAILED, or kDisturbed if there is nothing to wait for.
  Value wait_in(Value queue, double deadline, Value note);
  Value wait_for_descriptor(int descriptor, bool writes, double deadline);
  Value wait_for_signal(double deadline);
  void forget_descriptor(int descriptor) override;
  void wake_readers(int descriptor) { wake_all(waiters_of(descriptor, false)); }
  // Returns 0 or an errno.
  int listen_for_signal(int number);

  // Wakes those whose time has come, whose descriptor is ready, or who have wills to execute.
  void notice_events(bool waits);
  void notice_deadlines();

  // Gives the machine to the next fiber, once there is one. `top` is the end of the stack of the
  // running one, which is no longer in the phase Running. Returns that of the next.
  Value* take_turns(Value* top);
  void return_to_main() override;

  bool watch_growth() override;
  void note_growth() override { growth_.charge(running()); }
  void blame_growth(size_t stack_words) override;
  bool takes_blame() override;
  [[nodiscard]] bool is_running_blamed() const;

  [[nodiscard]] Value will_waiters() const { return roots_[kWillWaiters]; }

  Children children;
  Wills wills;

 private:
  enum Root : uint8_t {
    kMain,
    kRunning,
    kBlamed,  // for a shortage of memory; #f stands for whichever is running
    kReady,
    kTimers,
    kSignalWaiters,
    kWillWaiters,
    kDescriptorWaiters,  // for each descriptor, the queues of readers and writers, or #f
    kRootCount,
  };

  [[nodiscard]] Queue ready() const { return Queue(roots_[kReady]); }
  Value begin_wait(Value queue, double deadline, Value note, bool awaits_system);
  void stop_waiting(Fiber fiber);
  Fiber await_next();
  void make_running(Fiber fiber);

  [[nodiscard]] Value waiters_of(int descriptor, bool writes) const;
  [[nodiscard]] Readiness wanted_of(int descriptor) const;
  void notice_wills();
  void notice_report(Readiness report);

  State& state_;
  std::array<Value, kRootCount> roots_;
  Timers timers_{&state_, roots_[kTimers]};
  GrowthWatch growth_{state_};
  int poller_;
  std::vector<Readiness> reports_;
  size_t system_waiters_ = 0;
  size_t switch_count_ = 0;
  size_t turn_started_at_ = 0;  // in ticks
  bool has_started_threads_ = false;
  bool hears_signals_ = false;
};

Scheduler& make_scheduler(Vm* vm);
// Null if the program has none yet.
inline Scheduler* find_scheduler(Vm* vm) {
  return static_cast<Scheduler*>(state_of(vm).scheduler.get());
}
inline Scheduler& scheduler_of(Vm* vm) {
  Scheduler* scheduler = find_scheduler(vm);
  return scheduler != nullptr ? *scheduler : make_scheduler(vm);
}

// The clock of deadlines, which is that of `current-second`.
double seconds_now();

// Goes on from one of the scheduler's `wait_` members, whose result is in r0. Returns how the wait
// has ended to the frame below, or raises.
jird_code finish_wait;
// Lets the next fiber run. Returns to the frame below when this one's turn has come again.
jird_code switch_fibers;
jird_code preempt_fiber;
jird_code preempt_fiber_at_return;

}  // namespace jird
