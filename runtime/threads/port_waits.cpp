// Filling, draining and closing a port so that only the running thread waits. In a program with
// threads, the pass `waits` puts these in place of the primitives that stop the process.
#include <algorithm>
#include <cerrno>
#include <optional>
#include <utility>

#include "runtime/control/errors.h"
#include "runtime/io/port_view.h"
#include "runtime/prims.h"
#include "runtime/threads/scheduler.h"

#define JIRD_ROWS "runtime/prims/prelude/threads.def"
#include "runtime/prim_bodies.h"

namespace jird {
namespace {

// Blames the latest call, by its name.
constexpr jird_site kWaiterSite{};
// What an attempt returns if the port is not ready.
constexpr Value kMustWait = JIRD_FALSE;
// How often a reader tries again to send the output that it may be awaiting an answer to.
constexpr double kPromptSeconds = 0.01;

enum class Job : uint8_t { Fill, Drain, CloseOutput, Close };

Value word_for(Job job) { return jird_fixnum(static_cast<int>(job)); }
Job job_in(Value word) { return static_cast<Job>(jird_fixnum_value(word)); }
PortView side_for(Job job, Value port) {
  return job == Job::Fill ? PortView(port) : PortView(port).output_side();
}

// The last step, which does not wait once the output has gone.
Value finish(Vm* vm, Job job, Value port) {
  switch (job) {
    case Job::Fill:
      return jird_fill_port(vm, port);
    case Job::Drain:
      return jird_drain_port(vm, port);
    case Job::CloseOutput:
      return jird_close_output_port(vm, port);
    case Job::Close:
      return jird_close_port(vm, port);
  }
}

Value fail_to_write(Vm* vm, Job job, Value port, int error) {
  const PortView side = side_for(job, port);
  if (job != Job::Drain) {
    side.restart();
    finish(vm, job, port);
  }
  return fail_with_errno(vm, "write", error, side.field(JIRD_PORT_NAME));
}

Value try_to_fill(Scheduler& scheduler, Vm* vm, PortView port) {
  if (port.has(PortView::kClosed | PortView::kAtEnd)) return JIRD_VOID;
  // Another thread may have filled the port since the caller looked at it.
  const Value now = from_size(scheduler.switch_count());
  if (std::exchange(port.field(PortView::kLookedAt), now) != now && !port.unread().empty())
    return JIRD_VOID;
  if (const auto prompt = prompt_of(vm, port)) {
    const int error = write_without_waiting(*prompt);
    if (error != 0 && error != EAGAIN) return fail_to_write(vm, Job::Drain, prompt->value(), error);
  }
  const Value outcome = read_without_waiting(vm, port);
  if (outcome == JIRD_VOID) {
    scheduler.wake_readers(port.descriptor());
    wake_pipe_readers(vm, port);
  }
  return outcome;
}

[[gnu::noinline]] Value attempt(Vm* vm, Job job, Value port) {
  Scheduler* scheduler = find_scheduler(vm);
  if (scheduler == nullptr) return finish(vm, job, port);
  const PortView side = side_for(job, port);
  if (job == Job::Fill) return try_to_fill(*scheduler, vm, side);
  if (side.is_output() && !side.has(PortView::kClosed) && !side.is_in_memory()) {
    const int error = write_without_waiting(side);
    if (error != 0) return error == EAGAIN ? kMustWait : fail_to_write(vm, job, port, error);
  }
  return finish(vm, job, port);
}

double deadline_of(PortView port) {
  const Value timeout = port.field(PortView::kTimeout);
  return jird_is_pair(timeout) ? jird_flonum_value(JIRD_CAR(timeout)) : HUGE_VAL;
}

[[gnu::noinline]] Value begin_wait(Vm* vm, Job job, Value port) {
  Scheduler& scheduler = *find_scheduler(vm);
  const PortView side = side_for(job, port);
  double deadline = deadline_of(side);
  if (side.is_in_memory()) return scheduler.wait_in(side.field(PortView::kReaders), deadline, port);
  if (const auto prompt = job == Job::Fill ? prompt_of(vm, side) : std::nullopt;
      prompt && prompt->has(PortView::kStalled)) {
    deadline = std::min(deadline, seconds_now() + kPromptSeconds);
  }
  return scheduler.wait_for_descriptor(side.descriptor(), job != Job::Fill, deadline);
}

[[gnu::noinline]] Value give_up(Vm* vm, Job job, Value port) {
  if (job != Job::Fill) return fail_to_write(vm, job, port, ETIMEDOUT);
  PortView(port).set(PortView::kAtEnd);
  return JIRD_VOID;
}

JIRD_CODE(return_or_raise) {
  if (r0 != JIRD_FAILED) JIRD_JUMP(JIRD_RETURN_CODE(sp));
  JIRD_RAISE_FAILURE(&kWaiterSite);
}

// Does the job in r1 on the port in r0. The frames below hold those two.
jird_code do_job;
constexpr FixedFrame kJobPoll{do_job, nullptr, 1, 0b11, 0};

// r0 says whether to go on.
JIRD_CODE(after_decision) {
  sp -= 3;
  const Job job = job_in(sp[1]);
  const bool is_closed = side_for(job, sp[0]).has(PortView::kClosed);
  if (r0 == JIRD_FALSE && !is_closed) {
    r0 = give_up(vm, job, sp[0]);
    JIRD_JUMP(return_or_raise);
  }
  // A reader looks at the buffer again, and a thread that closed the port has drained it.
  if (job == Job::Fill || (job == Job::Drain && is_closed)) {
    r0 = JIRD_VOID;
    JIRD_JUMP(return_or_raise);
  }
  r0 = sp[0];
  r1 = sp[1];
  JIRD_JUMP(do_job);
}
constexpr FixedFrame kDecisionFrame{after_decision, nullptr, 3, 0, 0b11};

JIRD_CODE(after_wait) {
  const PortView side = side_for(job_in(sp[-2]), sp[-3]);
  if (r0 != kTimedOut || deadline_of(side) > seconds_now()) {
    r0 = JIRD_TRUE;
    JIRD_JUMP(after_decision);
  }
  sp[-1] = kDecisionFrame.word();
  JIRD_CALL(JIRD_CDR(side.field(PortView::kTimeout)), 0);
}
constexpr FixedFrame kWaitFrame{after_wait, nullptr, 3, 0, 0b11};

JIRD_CODE(do_job) {
  JIRD_POLL(kJobPoll)
  sp[0] = r0;
  sp[1] = r1;
  r0 = attempt(vm, job_in(r1), r0);
  if (r0 != kMustWait) JIRD_JUMP(return_or_raise);
  r0 = begin_wait(vm, job_in(sp[1]), sp[0]);
  sp[2] = kWaitFrame.word();
  sp += 3;
  JIRD_JUMP(finish_wait);
}

}  // namespace
}  // namespace jird

using namespace jird;

#define JIRD_JOB(id, job) \
  JIRD_CODE(jird_##id) {  \
    r1 = word_for(job);   \
    JIRD_JUMP(do_job);    \
  }
JIRD_JOB(await_fill, Job::Fill)
JIRD_JOB(await_drain, Job::Drain)
JIRD_JOB(await_close_output, Job::CloseOutput)
JIRD_JOB(await_close, Job::Close)

Value jird_set_port_timeout(Vm* vm, Value object, Value deadline, Value thunk) {
  Scheduler& scheduler = scheduler_of(vm);
  const PortView port(object);
  if (port.has(PortView::kClosed)) return JIRD_VOID;
  jird_store(vm, &port.field(PortView::kTimeout), make_pair(vm, deadline, thunk));
  // The end may have been the last timeout's. A true one is found again.
  if (!port.is_output() && port.has_source()) port.set(PortView::kAtEnd, false);
  scheduler.forget_descriptor(port.descriptor());
  wake_pipe_readers(vm, port);
  return JIRD_VOID;
}

Value jird_join_ports(Vm* vm, Value input, Value output) {
  scheduler_of(vm);
  const Value readers = Queue::make(vm).value();
  for (const PortView port : {PortView(input), PortView(output)}) {
    port.set(PortView::kPiped);
    jird_store(vm, &port.field(PortView::kReaders), readers);
  }
  jird_store(vm, &PortView(input).field(PortView::kSource), output);
  PortView(input).set(PortView::kAtEnd, false);
  PortView(output).set(PortView::kUnbuffered);
  PortView(output).reset_output_limit();
  return JIRD_VOID;
}
