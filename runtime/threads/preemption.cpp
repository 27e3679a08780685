// Switches that a thread has not asked for. Asking for one trips only the stack's limit, so they
// happen where that is tested: at the entry of a procedure, and at the top of a loop.
#include <array>
#include <cerrno>
#include <cstring>

#include "runtime/threads/scheduler.h"

namespace jird {
namespace {

// All that the code after a poll takes, but for the slots of its frame.
struct Registers {
  std::array<Value, JIRD_REGISTERS> words;
  std::array<double, JIRD_FLOAT_REGISTERS> floats;
  const jird_frame* frame;
  int error;  // errno, which code that calls C may be about to read
};

// Calls visit(Value&) for each register and slot that holds a value.
template <typename Visit>
void for_each_value(Registers& registers, Value* slots, Visit visit) {
  const jird_frame* frame = registers.frame;
  for (size_t i = 0; i < JIRD_REGISTERS; ++i) {
    if ((frame->registers >> i & 1) != 0) visit(registers.words[i]);
  }
  for (size_t i = 0; i + 1 < frame->size; ++i) {
    if ((frame->live[i / 64] >> i % 64 & 1) != 0) visit(slots[i]);
  }
}

size_t slot_bytes(const jird_frame* frame) { return (frame->size - 1) * sizeof(Value); }

// The frame of a poll cannot be returned to, so it is packed into the two slots of one that can:
// a copy of its bits, and a vector of the values among them.
[[gnu::noinline]] void pack(Vm* vm, Value* sp, Registers registers) {
  const size_t size = slot_bytes(registers.frame);
  const Value bits = allocate_bytes(vm, JIRD_BYTEVECTOR, sizeof registers + size);
  std::memcpy(jird_bytes(bits), &registers, sizeof registers);
  std::memcpy(jird_bytes(bits) + sizeof registers, sp, size);
  size_t count = 0;
  for_each_value(registers, sp, [&](Value) { ++count; });
  const Value values = allocate_vector(vm, count);
  Value* next = jird_vector_items(values);
  for_each_value(registers, sp, [&](Value v) { *next++ = v; });
  sp[0] = bits;
  sp[1] = values;
}

[[gnu::noinline]] Registers unpack(Value* sp) {
  const uint8_t* bits = jird_bytes(sp[0]);
  const Value* next = jird_vector_items(sp[1]);
  Registers registers{};
  std::memcpy(&registers, bits, sizeof registers);
  std::memcpy(sp, bits + sizeof registers, slot_bytes(registers.frame));
  for_each_value(registers, sp, [&](Value& v) { v = *next++; });
  return registers;
}

JIRD_CODE(resume_poll) {
  sp -= 3;
  const auto [r, f, frame, error] = unpack(sp);
  errno = error;
  __attribute__((musttail)) return frame->code(vm, sp, hp, r[0], r[1], r[2], r[3], r[4], r[5], r[6],
                                               r[7], f[0], f[1], f[2], f[3]);
}
constexpr FixedFrame kPackedFrame{resume_poll, nullptr, 3, 0, 0b11};

JIRD_CODE(resume_return) {
  sp -= 3;
  r0 = sp[0];
  errno = static_cast<int>(sp[1]);
  JIRD_JUMP(JIRD_RETURN_CODE(sp));
}
constexpr FixedFrame kResultFrame{resume_return, nullptr, 3, 0, 1};

// If the running fiber is to give way, makes it ready and says so.
[[gnu::noinline]] bool gives_way(State& state) {
  if (!state.is_switch_held) state.is_switch_due = false;
  state.stack_limit = state.stack_end;
  // A signal may have asked for a collection meanwhile.
  if (state.heap_limit == nullptr) state.stack_limit = nullptr;
  if (state.is_switch_held) return false;
  Scheduler& scheduler = *find_scheduler(&state);
  if (!state.is_interrupted) {
    const int error = errno;
    scheduler.notice_events(false);
    errno = error;
    if (!scheduler.can_switch() || !scheduler.is_turn_over()) return false;
  }
  scheduler.running().set(&state, Fiber::kOutcome, JIRD_VOID);
  scheduler.make_ready(scheduler.running());
  return true;
}

}  // namespace

JIRD_CODE(preempt_fiber) {
  if (!gives_way(state_of(vm))) JIRD_JUMP(vm->resume->code);
  pack(vm, sp, {{r0, r1, r2, r3, r4, r5, r6, r7}, {f0, f1, f2, f3}, vm->resume, errno});
  sp[2] = kPackedFrame.word();
  sp += 3;
  JIRD_JUMP(switch_fibers);
}

JIRD_CODE(preempt_fiber_at_return) {
  if (!gives_way(state_of(vm))) JIRD_JUMP(JIRD_RETURN_CODE(sp));
  sp[0] = r0;
  sp[1] = errno;
  sp[2] = kResultFrame.word();
  sp += 3;
  JIRD_JUMP(switch_fibers);
}

}  // namespace jird
