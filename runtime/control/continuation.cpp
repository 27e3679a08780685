// Continuations. Capturing one moves the stack to the heap as a chain of short segments, and a
// return from the empty stack copies one segment back. So a capture costs only the frames pushed
// since the last one, and a segment keeps alive nothing that has returned.
#include <utility>

#include "runtime/control/calls.h"
#include "runtime/io/port.h"
#include "runtime/prims.h"
#include "runtime/state.h"

namespace jird {
namespace {

constexpr ptrdiff_t kSegmentWords = 24;

enum Captured : uint8_t { kFrames, kWinders, kHandlers, kParameters, kCapturedCount };

// Segments are a few words, for which a call to memcpy would cost more than the copy.
[[gnu::always_inline]] inline void copy_words(const Value* from, size_t count, Value* to) {
#pragma clang loop vectorize(disable) unroll(disable)
  for (size_t i = 0; i < count; ++i) to[i] = static_cast<const volatile Value*>(from)[i];
}

[[gnu::always_inline]] inline void move_stack_to_heap(State& state, Value* top) {
  const Value* base = state.stack.base();
  if (top == base) return;
  state.stack.remove_watermark();
  const Value below = state.roots[JIRD_ROOT_FRAMES];
  Value* link = &state.roots[JIRD_ROOT_FRAMES];
  while (top != base) {
    Value* bottom = top - frame_below(top)->size;
    while (bottom != base && top - bottom + frame_below(bottom)->size <= kSegmentWords) {
      bottom -= frame_below(bottom)->size;
    }
    const size_t words = top - bottom;
    Value* segment = allocate_inline(&state, 2 + words);
    segment[0] = JIRD_HEADER(JIRD_FRAMES, 1 + words);
    copy_words(bottom, words, segment + 2);
    *link = tagged(segment, JIRD_TAG_OBJECT);
    link = segment + 1;
    top = bottom;
  }
  *link = below;
}

JIRD_CODE(underflow) {
  const Value segment = vm->roots[JIRD_ROOT_FRAMES];
  if (segment == JIRD_FALSE) exit_program(vm, 0);
  const size_t words = jird_length_of(segment) - 1;
  vm->roots[JIRD_ROOT_FRAMES] = jird_fields(segment)[0];
  copy_words(jird_fields(segment) + 1, words, sp);
  sp += words;
  JIRD_JUMP(JIRD_RETURN_CODE(sp));
}

jird_code enter_continuation;
constexpr FixedFrame kEnterPoll{enter_continuation, nullptr, 1, 1U | 1U << JIRD_SELF_REGISTER, 0};

JIRD_CODE(enter_continuation) {
  if (r7 != 1) [[unlikely]] {
    r0 = arguments_as_value(vm, std::exchange(r7, 1), r0, r1, r2, r3, r4, r5);
    JIRD_POLL(kEnterPoll)
  }
  if (vm->roots[JIRD_ROOT_WINDERS] != JIRD_CAPTURED(r6, kWinders)) [[unlikely]] {
    // The rewinder makes the winders agree, and calls this continuation again.
    r1 = r6;
    r2 = JIRD_CAPTURED(r6, kWinders);
    JIRD_CALL(vm->roots[JIRD_ROOT_REWINDER], 3);
  }
  vm->roots[JIRD_ROOT_FRAMES] = JIRD_CAPTURED(r6, kFrames);
  vm->roots[JIRD_ROOT_HANDLERS] = JIRD_CAPTURED(r6, kHandlers);
  vm->roots[JIRD_ROOT_PARAMETERS] = JIRD_CAPTURED(r6, kParameters);
  Stack& stack = state_of(vm).stack;
  stack.remove_watermark();
  sp = stack.base();
  JIRD_JUMP(underflow);
}

constexpr FixedFrame kCallCcPoll{jird_call_cc, nullptr, 1, 1, 0};

}  // namespace

const FixedFrame kUnderflowFrame{underflow, nullptr, 1, 0, 0};

}  // namespace jird

using namespace jird;

JIRD_CODE(jird_call_cc) {
  JIRD_POLL(kCallCcPoll)
  State& state = state_of(vm);
  move_stack_to_heap(state, sp);
  sp = state.stack.base();

  const Value continuation = tagged(hp, JIRD_TAG_PROCEDURE);
  hp[0] = JIRD_HEADER(JIRD_PROCEDURE, 1 + kCapturedCount);
  hp[1] = reinterpret_cast<Value>(enter_continuation);
  hp += 2 + kCapturedCount;
  JIRD_CAPTURED(continuation, kFrames) = vm->roots[JIRD_ROOT_FRAMES];
  JIRD_CAPTURED(continuation, kWinders) = vm->roots[JIRD_ROOT_WINDERS];
  JIRD_CAPTURED(continuation, kHandlers) = vm->roots[JIRD_ROOT_HANDLERS];
  JIRD_CAPTURED(continuation, kParameters) = vm->roots[JIRD_ROOT_PARAMETERS];
  const Value receiver = std::exchange(r0, continuation);
  JIRD_CALL(receiver, 1);
}

int jird_run_program(const jird_program* program, int argc, char** argv) {
  State state;
  state.program = program;
  state.arguments = {argv, static_cast<size_t>(argc)};
  // The program ends by exiting, at the latest when it returns from the empty stack.
  program->start(&state, state.stack.base(), state.heap.inline_start(), 0, 0, 0, 0, 0, 0, 0, 0, 0,
                 0, 0, 0);
  return kErrorStatus;
}
