#include "runtime/heap/limit.h"

#include "runtime/control/profiler.h"
#include "runtime/heap/collector.h"
#include "runtime/io/port.h"

namespace jird {
namespace {

// The shares of the limit that a handler gets to run in, and that threads are watched for.
constexpr size_t kGraceShare = 8;
constexpr size_t kWatchShare = 16;

void review_shortage(State& state, size_t stack_words) {
  const Heap& heap = state.heap;
  const size_t stack_bytes = stack_words * sizeof(Value);
  const size_t used = heap.live_bytes + stack_bytes;
  const size_t grace = heap.limit / kGraceShare;
  if (used < heap.limit) {
    state.shortage = Shortage::None;
    state.grace_bytes = 0;
  } else if (state.shortage == Shortage::None) {
    const bool has_threads = state.scheduler != nullptr && state.scheduler->watch_growth();
    const bool is_in_doubt = has_threads && stack_bytes <= heap.live_bytes;
    state.shortage = is_in_doubt ? Shortage::Watched : Shortage::Blamed;
    state.grace_bytes = used + grace;
  } else if (state.shortage == Shortage::Watched &&
             used + grace >= state.grace_bytes + heap.limit / kWatchShare) {
    state.scheduler->blame_growth(stack_words);
    state.shortage = Shortage::Blamed;
    state.grace_bytes = used + grace;
  }
}

// With the frames that continuations and switches of threads have moved to the heap.
size_t bytes_of_frames(const State& state, const Value* top) {
  size_t words = top - state.stack.base();
  for (Value frames = state.roots[JIRD_ROOT_FRAMES]; frames != JIRD_FALSE;
       frames = jird_fields(frames)[0]) {
    words += 1 + jird_length_of(frames);
  }
  return words * sizeof(Value);
}

}  // namespace

Value* collect_within_limit(State& state, Value* top, Value* hp, std::span<Value> registers) {
  const bool is_watched = state.shortage == Shortage::Watched;
  if (state.profiler != nullptr) state.profiler->before_collection(top, hp);
  if (is_watched) state.scheduler->note_growth();
  collect(state, top, registers, hp - state.heap.inline_start(), top >= state.stack_end);
  if (is_watched) state.scheduler->note_growth();
  if (state.profiler != nullptr) state.profiler->after_collection(top);

  review_shortage(state, top - state.stack.base());
  reset_limits(state);
  if (top >= state.stack_end) {
    flush_open_ports(&state);
    fatal("out of memory, again before the first error was dealt with");
  }
  return state.heap.inline_start();
}

bool reports_shortage(State& state, const Value* top) {
  if (state.shortage != Shortage::Blamed) return false;
  if (state.scheduler != nullptr && !state.scheduler->takes_blame()) return false;
  state.shortage = Shortage::Told;
  if (bytes_of_frames(state, top) > state.heap.limit / 2) {
    fail(&state, "out of memory: the recursion is too deep (JIRD_HEAP_MAX sets the limit)", {},
         ErrorKind::OutOfMemory);
  } else {
    fail_out_of_memory(&state);
  }
  return true;
}

}  // namespace jird
