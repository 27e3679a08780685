// Continuations. Capturing one moves the stack to the heap as a chain of short segments, and a
// return from the empty stack copies one segment back. So a capture costs only the frames pushed
// since the last one, and a segment keeps alive nothing that has returned.
#include "runtime/control/continuation.h"

#include <algorithm>
#include <utility>

#include "runtime/control/calls.h"
#include "runtime/control/errors.h"
#include "runtime/foreign/callbacks.h"
#include "runtime/heap/limit.h"
#include "runtime/io/port.h"
#include "runtime/prims.h"
#include "runtime/state.h"

namespace jird {
namespace {

constexpr ptrdiff_t kSegmentWords = 24;

enum Captured : uint8_t { kFrames, kWinders, kHandlers, kParameters, kDepth, kCapturedCount };

// How many calls from C++ the running code is inside, as a fixnum.
Value call_depth(Vm* vm) { return jird_fixnum(static_cast<int64_t>(state_of(vm).parking.depth)); }

// Copies up to three words too many, which spares most frames a loop whose end is hard to predict.
// They go past the top of the stack or the heap pointer, and every space has room for that, though
// ASan is told that no object is there.
[[gnu::always_inline]] inline void copy_generously(const Value* from, size_t count, Value* to) {
  constexpr size_t kStep = kIsSanitized ? 1 : 4;
  size_t done = 0;
#pragma clang loop unroll(disable)
  do {
    for (size_t i = 0; i < kStep; ++i)
      to[done + i] = static_cast<const volatile Value*>(from)[done + i];
    done += kStep;
  } while (done < count);
}

// Leaves its link and its frames to be filled in.
Value start_segment(Value* segment, size_t words) {
  segment[0] = JIRD_HEADER(JIRD_FRAMES, 1 + words);
  return tagged(segment, JIRD_TAG_OBJECT);
}

// Moves a stack that is too deep for one segment, and starts the capture again.
[[gnu::noinline]] JIRD_CODE(capture_deep_stack) {
  move_stack_to_heap(vm, sp);
  sp = state_of(vm).stack.base();
  JIRD_JUMP(jird_call_cc);
}

[[gnu::noinline]] JIRD_CODE(finish_program) { exit_program(vm, 0); }

// Copies a segment to the empty stack, and returns to it.
#define JIRD_RETURN_TO(segment)                                                        \
  if ((segment) == JIRD_FALSE) [[unlikely]] {                                          \
    JIRD_JUMP(finish_program);                                                         \
  }                                                                                    \
  const size_t words = jird_length_of(segment) - 1;                                    \
  jird_code* code = JIRD_RETURN_CODE(jird_fields(segment) + 1 + words);                \
  vm->roots[JIRD_ROOT_FRAMES] = jird_fields(segment)[0];                               \
  copy_generously(jird_fields(segment) + 1, words, sp);                                \
  sp += words;                                                                         \
  JIRD_DISCARD(JIRD_R(r1), JIRD_R(r2), JIRD_R(r3), JIRD_R(r4), JIRD_R(r5), JIRD_R(r6), \
               JIRD_R(r7));                                                            \
  JIRD_JUMP(code)

JIRD_CODE(underflow) {
  const Value segment = vm->roots[JIRD_ROOT_FRAMES];
  JIRD_RETURN_TO(segment);
}

jird_code enter_continuation;
constexpr FixedFrame kEnterPoll{enter_continuation, nullptr, 1, 1U | 1U << JIRD_SELF_REGISTER, 0};

// Gathers several values or rewinds, and then enters the continuation again.
[[gnu::noinline]] JIRD_CODE(prepare_to_enter) {
  if (r7 != 1) {
    r0 = arguments_as_value(vm, std::exchange(r7, 1), r0, r1, r2, r3, r4, r5);
    JIRD_POLL(kEnterPoll)
    JIRD_JUMP(enter_continuation);
  }
  r1 = JIRD_CAPTURED(r6, kDepth);
  if (r1 != call_depth(vm)) JIRD_JUMP(cross_barrier);
  r1 = r6;
  r2 = JIRD_CAPTURED(r6, kWinders);
  JIRD_CALL(vm->roots[JIRD_ROOT_REWINDER], 3);
}

JIRD_CODE(enter_continuation) {
  if (r7 != 1 || vm->roots[JIRD_ROOT_WINDERS] != JIRD_CAPTURED(r6, kWinders) ||
      JIRD_CAPTURED(r6, kDepth) != call_depth(vm)) [[unlikely]] {
    JIRD_JUMP(prepare_to_enter);
  }
  const Value segment = JIRD_CAPTURED(r6, kFrames);
  vm->roots[JIRD_ROOT_HANDLERS] = JIRD_CAPTURED(r6, kHandlers);
  vm->roots[JIRD_ROOT_PARAMETERS] = JIRD_CAPTURED(r6, kParameters);
  Stack& stack = state_of(vm).stack;
  stack.remove_watermark();
  sp = stack.base();
  recheck_memory(state_of(vm));
  JIRD_RETURN_TO(segment);
}

constexpr FixedFrame kCallCcPoll{jird_call_cc, nullptr, 1, 1, 0};

}  // namespace

void move_stack_to_heap(Vm* vm, Value* top) {
  Stack& stack = state_of(vm).stack;
  stack.remove_watermark();
  const Value below = vm->roots[JIRD_ROOT_FRAMES];
  Value* link = &vm->roots[JIRD_ROOT_FRAMES];
  while (top != stack.base()) {
    Value* bottom = top - frame_below(top)->size;
    while (bottom != stack.base() && top - bottom + frame_below(bottom)->size <= kSegmentWords) {
      bottom -= frame_below(bottom)->size;
    }
    const size_t words = top - bottom;
    *link = start_segment(allocate_inline(vm, 2 + words), words);
    std::copy(bottom, top, jird_fields(*link) + 1);
    link = jird_fields(*link);
    top = bottom;
  }
  *link = below;
}

const FixedFrame kUnderflowFrame{underflow, nullptr, 1, 0, 0};

}  // namespace jird

using namespace jird;

JIRD_CODE(jird_call_cc) {
  JIRD_POLL(kCallCcPoll)
  const Stack& stack = state_of(vm).stack;
  const ptrdiff_t words = sp - stack.base();
  if (words > kSegmentWords || stack.has_watermark()) [[unlikely]] {
    JIRD_JUMP(capture_deep_stack);
  }
  Value frames = vm->roots[JIRD_ROOT_FRAMES];
  if (words != 0) {
    sp = stack.base();
    hp[1] = frames;
    copy_generously(sp, words, hp + 2);
    vm->roots[JIRD_ROOT_FRAMES] = frames = start_segment(hp, words);
    hp += 2 + words;
  }

  const Value continuation = tagged(hp, JIRD_TAG_PROCEDURE);
  hp[0] = JIRD_HEADER(JIRD_PROCEDURE, 1 + kCapturedCount);
  hp[1] = reinterpret_cast<Value>(enter_continuation);
  hp += 2 + kCapturedCount;
  JIRD_CAPTURED(continuation, kFrames) = frames;
  JIRD_CAPTURED(continuation, kWinders) = vm->roots[JIRD_ROOT_WINDERS];
  JIRD_CAPTURED(continuation, kHandlers) = vm->roots[JIRD_ROOT_HANDLERS];
  JIRD_CAPTURED(continuation, kParameters) = vm->roots[JIRD_ROOT_PARAMETERS];
  JIRD_CAPTURED(continuation, kDepth) = call_depth(vm);
  const Value receiver = std::exchange(r0, continuation);
  JIRD_DISCARD(JIRD_R(r1), JIRD_R(r2), JIRD_R(r3), JIRD_R(r4), JIRD_R(r5));
  JIRD_CALL(receiver, 1);
}

int jird_run_program(const jird_program* program, int argc, char** argv) {
  State state;
  state.program = program;
  state.parking.outermost = 0;
  state.arguments = {argv, static_cast<size_t>(argc)};
  // The program ends by exiting, at the latest when it returns from the empty stack.
  program->start(&state, state.stack.base(), state.heap.inline_start(), 0, 0, 0, 0, 0, 0, 0, 0, 0,
                 0, 0, 0);
  return kErrorStatus;
}
