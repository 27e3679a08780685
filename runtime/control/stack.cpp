#include "runtime/control/stack.h"

#include "runtime/state.h"

namespace jird {
namespace {

// How much stack a minor collection may read again, and how often deep returns are interrupted.
constexpr size_t kWatermarkStepWords = 1024;
constexpr size_t kSmallPagesBytes = size_t{1} << 20;

JIRD_CODE(cross_watermark) {
  Stack& stack = state_of(vm).stack;
  stack.remove_watermark();
  stack.place_watermark(sp);
  JIRD_JUMP(JIRD_RETURN_CODE(sp));
}

constexpr FixedFrame kWatermarkFrame{cross_watermark, nullptr, 1, 0, 0};

}  // namespace

Stack::Stack(size_t limit_bytes)
    : memory_(limit_bytes + limit_bytes / 4 + JIRD_POLL_SLACK * sizeof(Value), kSmallPagesBytes),
      base_(reinterpret_cast<Value*>(memory_.start()) + 1),
      watermark_(base_) {
  base_[-1] = kUnderflowFrame.word();
}

void Stack::place_watermark(Value* top) {
  if (static_cast<size_t>(top - base_) <= kWatermarkStepWords) return;
  const Value* goal = top - kWatermarkStepWords;
  while (top > goal) top -= frame_below(top)->size;
  if (top == base_) return;
  watermark_ = top;
  displaced_ = top[-1];
  top[-1] = kWatermarkFrame.word();
}

}  // namespace jird
