// What happens when generated code finds itself past a limit at a poll.
#include <array>

#include "runtime/control/errors.h"
#include "runtime/control/reentry.h"
#include "runtime/heap/limit.h"

namespace jird {
namespace {

// Returns the new heap pointer, or null if the program must be told that memory has run out.
[[gnu::noinline]] Value* serve_poll(State& state, Value* top, Value* hp,
                                    std::span<Value> registers) {
  hp = collect_within_limit(state, top, hp, registers);
  return reports_shortage(state, top) ? nullptr : hp;
}

// Whether the poll has stopped only for the scheduler.
bool is_for_scheduler(const State& state, const Value* top, const Value* hp) {
  return state.scheduler != nullptr && hp <= state.heap_limit && top < state.stack_end &&
         state.heap.major_threshold != 0;
}

// With threads, an interrupted call must be abandoned in the main one, so the scheduler does that.
bool must_abandon_call(State& state) {
  if (state.is_interrupted && state.scheduler != nullptr) request_switch(state);
  return state.is_interrupted && state.scheduler == nullptr;
}

void blame_poll(Vm* vm) {
  if (vm->resume->site != nullptr) vm->site = vm->resume->site;
}

JIRD_CODE(raise_out_of_memory) {
  release_switches(state_of(vm));
  hp = state_of(vm).heap.inline_start();
  blame_poll(vm);
  JIRD_RAISE_FAILURE(&kNamelessSite);
}

JIRD_CODE(abandon_at_poll) {
  blame_poll(vm);
  JIRD_JUMP(abandon_call);
}

}  // namespace
}  // namespace jird

using namespace jird;

JIRD_CODE(jird_interrupt) {
  const jird_frame* frame = vm->resume;
  if (is_for_scheduler(state_of(vm), sp + frame->size, hp)) {
    JIRD_JUMP(state_of(vm).scheduler->preempt);
  }
  sp[frame->size - 1] = reinterpret_cast<Value>(frame);
  const std::array<Value*, JIRD_REGISTERS> registers{&r0, &r1, &r2, &r3, &r4, &r5, &r6, &r7};
  std::array<Value, JIRD_REGISTERS> values{};
  for (size_t i = 0; i < JIRD_REGISTERS; ++i) {
    if ((frame->registers >> i & 1) != 0) values[i] = *registers[i];
  }
  hp = serve_poll(state_of(vm), sp + frame->size, hp, values);
  if (hp == nullptr) JIRD_JUMP(raise_out_of_memory);
  if (must_abandon_call(state_of(vm))) JIRD_JUMP(abandon_at_poll);
  for (size_t i = 0; i < JIRD_REGISTERS; ++i) {
    if ((frame->registers >> i & 1) != 0) *registers[i] = values[i];
  }
  JIRD_JUMP(vm->resume->code);
}

JIRD_CODE(jird_interrupt_return) {
  if (is_for_scheduler(state_of(vm), sp, hp)) JIRD_JUMP(state_of(vm).scheduler->preempt_at_return);
  const bool was_asked_for = state_of(vm).heap.major_threshold == 0;
  Value result = r0;
  hp = serve_poll(state_of(vm), sp, hp, {&result, 1});
  vm->resume = state_of(vm).stack.true_frame_below(sp);
  if (hp == nullptr) JIRD_JUMP(raise_out_of_memory);
  if (must_abandon_call(state_of(vm))) JIRD_JUMP(abandon_at_poll);
  r0 = result;
  // The wills that `##gc` has found run before it returns.
  if (was_asked_for && state_of(vm).is_switch_due) {
    JIRD_JUMP(state_of(vm).scheduler->preempt_at_return);
  }
  JIRD_JUMP(JIRD_RETURN_CODE(sp));
}
