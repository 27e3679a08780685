// What the scheduler hears from the system: the time, descriptors and signals.
#include <algorithm>
#include <cerrno>
#include <cmath>
#include <ctime>

#include "runtime/io/port_view.h"
#include "runtime/threads/scheduler.h"
#include "runtime/threads/signals.h"

namespace jird {
namespace {

// The system's clock may be set meanwhile, so no wait is very long.
constexpr double kLongestWaitSeconds = 60;

size_t index_of(int descriptor, bool writes) {
  return 2 * static_cast<size_t>(descriptor) + (writes ? 1 : 0);
}

}  // namespace

double seconds_now() {
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e9;
}

Value Scheduler::waiters_of(int descriptor, bool writes) const {
  const Value queues = roots_[kDescriptorWaiters];
  const size_t index = index_of(descriptor, writes);
  const bool has_place =
      descriptor >= 0 && queues != JIRD_FALSE && index < jird_vector_size(queues);
  return has_place ? jird_vector_items(queues)[index] : JIRD_FALSE;
}

Readiness Scheduler::wanted_of(int descriptor) const {
  const auto is_awaited = [&](bool writes) {
    const Value queue = waiters_of(descriptor, writes);
    return queue != JIRD_FALSE && !Queue(queue).is_empty();
  };
  return {descriptor, is_awaited(false), is_awaited(true)};
}

Value Scheduler::wait_for_descriptor(int descriptor, bool writes, double deadline) {
  if (deadline != HUGE_VAL && !(deadline > seconds_now()))
    return is_ready_now(descriptor, writes) ? kDisturbed : kTimedOut;
  Readiness wanted = wanted_of(descriptor);
  (writes ? wanted.writes : wanted.reads) = true;
  if (const int error = watch_descriptor(poller_, wanted); error != 0) {
    if (error == EPERM) return kDisturbed;
    return fail_with_errno(&state_, "wait for the descriptor", error, jird_fixnum(descriptor));
  }
  const size_t index = index_of(descriptor, writes);
  reserve_vector(&state_, roots_[kDescriptorWaiters], index + 1);
  Value* queue = jird_vector_items(roots_[kDescriptorWaiters]) + index;
  if (*queue == JIRD_FALSE) jird_store(&state_, queue, Queue::make(&state_).value());
  return begin_wait(*queue, deadline, JIRD_FALSE, true);
}

void Scheduler::forget_descriptor(int descriptor) {
  for (const bool writes : {false, true}) wake_all(waiters_of(descriptor, writes));
}

int Scheduler::listen_for_signal(int number) {
  if (const int error = catch_signal(number); error != 0 || hears_signals_) return error;
  hears_signals_ = true;
  return watch_descriptor(poller_, {signal_descriptor(), true, false});
}

Value Scheduler::wait_for_signal(double deadline) {
  return begin_wait(roots_[kSignalWaiters], deadline, JIRD_FALSE, true);
}

void Scheduler::notice_report(Readiness report) {
  const int descriptor = report.descriptor;
  if (descriptor == signal_descriptor()) {
    if (take_signal_notice()) {
      children.reap();
      wake_all(roots_[kSignalWaiters]);
    }
    watch_descriptor(poller_, {descriptor, true, false});
    return;
  }
  if (report.reads) wake_all(waiters_of(descriptor, false));
  if (report.writes) wake_all(waiters_of(descriptor, true));
  const Readiness rest = wanted_of(descriptor);
  if ((rest.reads || rest.writes) && watch_descriptor(poller_, rest) != 0)
    forget_descriptor(descriptor);
}

void Scheduler::notice_deadlines() {
  if (timers_.is_empty()) return;
  const double now = seconds_now();
  while (!timers_.is_empty() && Timers::deadline_of(timers_.earliest()) <= now)
    wake(timers_.earliest(), kTimedOut);
}

void Scheduler::notice_events(bool waits) {
  double seconds = waits ? kLongestWaitSeconds : 0;
  if (waits && !timers_.is_empty())
    seconds = std::clamp(Timers::deadline_of(timers_.earliest()) - seconds_now(), 0.0, seconds);
  if (seconds > 0 || system_waiters_ != 0 || hears_signals_) {
    await_reports(poller_, static_cast<int>(std::ceil(seconds * 1000)), reports_);
    for (const Readiness report : reports_) notice_report(report);
  }
  notice_deadlines();
  notice_wills();
}

}  // namespace jird
