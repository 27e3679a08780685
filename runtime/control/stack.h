// The stack of frames.
//
//   base                      watermark                 top
//   | underflow | frame | ... | frame | frame | ... | frame |
//
// The bottom frame goes on with the frames that a continuation moved to the heap. The frames below
// the watermark have not run since the latest collection, so they point to nothing young. The
// descriptor there is swapped for one that lowers the watermark when it is returned to.
#pragma once

#include <utility>

#include "runtime/abi/code.h"
#include "runtime/os/memory.h"
#include "runtime/runtime.h"

namespace jird {

// A `jird_frame` for the runtime's own code, with at most 64 slots.
struct FixedFrame {
  jird_code* code;
  const jird_site* site;
  uint32_t size;
  uint32_t registers;
  uint64_t live;

  [[nodiscard]] Value word() const { return reinterpret_cast<Value>(this); }
};

inline const jird_frame* frame_below(const Value* top) {
  return reinterpret_cast<const jird_frame*>(top[-1]);
}

class Stack {
 public:
  explicit Stack(size_t limit_bytes);

  // Just above the underflow frame.
  [[nodiscard]] Value* base() const { return base_; }

  // Marks the frames from some way below `top` as clean.
  void place_watermark(Value* top);
  // Makes the stack fit to walk, and says where its clean frames end.
  Value* remove_watermark() {
    if (!has_watermark()) [[likely]]
      return base_;
    watermark_[-1] = displaced_;
    return std::exchange(watermark_, base_);
  }
  // The descriptor that belongs below `top`, which may also point into frames in the heap.
  [[nodiscard]] const jird_frame* true_frame_below(const Value* top) const {
    return frame_below(top == watermark_ && has_watermark() ? &displaced_ + 1 : top);
  }
  [[nodiscard]] bool has_watermark() const { return watermark_ != base_; }

 private:
  Reservation memory_;
  Value* base_;
  Value* watermark_;
  Value displaced_ = 0;  // the descriptor that belongs below the watermark
};

extern const FixedFrame kUnderflowFrame;

// Starts the runtime's code, if it allocates, with a poll. The FixedFrame names that code.
#define JIRD_POLL(frame)                                        \
  if (hp > vm->heap_limit) [[unlikely]] {                       \
    vm->resume = reinterpret_cast<const jird_frame*>(&(frame)); \
    JIRD_JUMP(jird_interrupt);                                  \
  }

// Ends the runtime's code by calling an unknown procedure.
#define JIRD_CALL(procedure, count) \
  r6 = (procedure);                 \
  r7 = (count);                     \
  JIRD_JUMP(JIRD_PROCEDURE_CODE(r6))

}  // namespace jird
