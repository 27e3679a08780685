// Instructions that jump, call and return, and the ways into bytecode.
#include <algorithm>

#include "runtime/bytecode/families.h"
#include "runtime/state.h"

namespace jird::bytecode {
namespace {

Word word_before(Word address) { return reinterpret_cast<const Word*>(address)[-1]; }

Operands operands_of_frame(Word descriptor) {
  return Operands(reinterpret_cast<const Word*>(word_before(descriptor)));
}

Operands operands_of_closure(Value closure) {
  return Operands(reinterpret_cast<const Word*>(JIRD_CAPTURED(closure, 0)));
}

// Makes a frame of all that the segment in r0 needs, so the poll is one at a return point.
[[gnu::noinline]] JIRD_CODE(poll) {
  const Word descriptor = word_before(r0);
  Operands in = operands_of_frame(descriptor);
  sp += reinterpret_cast<const jird_frame*>(descriptor)->size;
  Value* slot = sp;
  *--slot = descriptor;
  *--slot = in.cell();
  for (Word count = in.word(); count != 0; --count) *--slot = in.cell();
  r0 = JIRD_VOID;
  JIRD_JUMP_WITH_R0(jird_interrupt_return);
}

#define JIRD_ENTER(segment, limits)                                     \
  r0 = (segment);                                                       \
  if (((limits) != Polls::Nothing && hp > vm->heap_limit) ||            \
      ((limits) == Polls::Both && sp > vm->stack_limit)) [[unlikely]] { \
    JIRD_JUMP_WITH_R0(poll);                                            \
  }                                                                     \
  JIRD_RUN(r0)

enum class Polls : uint8_t { Nothing, Heap, Both };

template <size_t Count, Polls Limits>
JIRD_CODE(jump) {
  Operands in = Operands::of(r0);
  move_cells<Count>(in);
  JIRD_ENTER(in.word(), Limits);
}

template <size_t Count>
JIRD_CODE(push) {
  Operands in = Operands::of(r0);
  save_slots<Count>(in, sp);
  const Value handle = in.cell();
  const Word descriptor = in.word();
  sp += in.word();
  sp[-2] = handle;
  sp[-1] = descriptor;
  JIRD_RUN(in.end());
}

template <size_t Count, bool IsControl>
JIRD_CODE(call) {
  Operands in = Operands::of(r0);
  if (const Word site = in.word()) vm->site = reinterpret_cast<const jird_site*>(site);
  JIRD_DISCARD(JIRD_R(r1), JIRD_R(r2), JIRD_R(r3), JIRD_R(r4), JIRD_R(r5));
  JIRD_DISCARD_FLOATS;
  r7 = in.word();
  r6 = IsControl ? in.word() : in.cell();
  if (const Word check = IsControl ? 0 : in.word(); !IsControl && !jird_is_procedure(r6))
      [[unlikely]] {
    JIRD_FAULT(check, r6, 0);
  }
  if (Count > 0) r0 = in.cell();
  if (Count > 1) r1 = in.cell();
  if (Count > 2) r2 = in.cell();
  if (Count > 3) r3 = in.cell();
  if (Count > 4) r4 = in.cell();
  if (Count > 5) r5 = in.cell();
  JIRD_JUMP(IsControl ? reinterpret_cast<jird_code*>(r6) : JIRD_PROCEDURE_CODE(r6));
}

template <size_t Count>
JIRD_CODE(procedure) {
  Operands in = operands_of_closure(r6);
  const Word site = in.word();
  if (r7 != Count) [[unlikely]] {
    JIRD_FAULT(site, jird_fixnum(static_cast<int64_t>(r7)), JIRD_ARITY(Count, 0));
  }
  in.cell() = r6;
  const std::array arguments{r0, r1, r2, r3, r4, r5};
  for (size_t i = 0; i != Count; ++i) in.cell() = arguments[i];
  JIRD_ENTER(in.word(), Polls::Both);
}

template <size_t Count, bool TakesDouble = false>
JIRD_CODE(resume) {
  if (hp > vm->heap_limit) [[unlikely]] {
    if (TakesDouble) r0 = JIRD_VOID;
    JIRD_DISCARD(JIRD_R(r1), JIRD_R(r2));
    JIRD_DISCARD_FROM_R3;
    JIRD_JUMP(jird_interrupt_return);
  }
  Operands in = operands_of_frame(sp[-1]);
  sp -= in.word();
  in.cell() = TakesDouble ? jird_bits_of(f0) : r0;
  load_slots<Count>(in, sp);
  JIRD_RUN(in.end());
}

}  // namespace

constexpr ByCount<> kJump = JIRD_BY_COUNT(kBatch, jump<N, Polls::Nothing>);
constexpr ByCount<> kPollHeap = JIRD_BY_COUNT(kBatch, jump<N, Polls::Heap>);
constexpr ByCount<> kEnter = JIRD_BY_COUNT(kBatch, jump<N, Polls::Both>);
constexpr ByCount<> kPush = JIRD_BY_COUNT(kBatch, push<N>);
constexpr ByCount<> kResume = JIRD_BY_COUNT(kBatch, resume<N>);
constexpr ByCount<JIRD_ARG_REGISTERS> kCall = JIRD_BY_COUNT(JIRD_ARG_REGISTERS, call<N, false>);
constexpr ByCount<JIRD_ARG_REGISTERS> kControl = JIRD_BY_COUNT(JIRD_ARG_REGISTERS, call<N, true>);
constexpr ByCount<JIRD_ARG_REGISTERS> kProcedure = JIRD_BY_COUNT(JIRD_ARG_REGISTERS, procedure<N>);

JIRD_CODE(branch) {
  Operands in = Operands::of(r0);
  JIRD_RUN(in.yield<true>(in.cell()));
}

JIRD_CODE(trap) { __builtin_trap(); }

JIRD_CODE(set_site) {
  Operands in = Operands::of(r0);
  vm->site = reinterpret_cast<const jird_site*>(in.word());
  JIRD_RUN(in.end());
}

JIRD_CODE(return_value) {
  r0 = Operands::of(r0).cell();
  JIRD_JUMP_WITH_R0(JIRD_RETURN_CODE(sp));
}

JIRD_CODE(return_double) {
  f0 = jird_double_of(Operands::of(r0).cell());
  JIRD_JUMP(JIRD_RETURN_CODE(sp));
}

JIRD_CODE(procedure_of_any_arity) {
  Operands in = operands_of_closure(r6);
  const Word site = in.word();
  in.cell() = r6;
  const Word required = in.word();
  const Word has_rest = in.word();
  if (has_rest != 0 ? r7 < required : r7 != required) [[unlikely]] {
    JIRD_FAULT(site, jird_fixnum(static_cast<int64_t>(r7)), JIRD_ARITY(required, has_rest));
  }
  Value* arguments = vm->extra_args - JIRD_ARG_REGISTERS;
  std::ranges::copy(std::array{r0, r1, r2, r3, r4, r5}, arguments);
  for (size_t i = 0; i != required; ++i) in.cell() = arguments[i];
  if (has_rest != 0) in.cell() = make_list(vm, {arguments + required, arguments + r7});
  JIRD_RUN(in.end());
}

JIRD_CODE(resume_with_double) { JIRD_JUMP((resume<0, true>)); }

JIRD_CODE(resume_after_poll) {
  Operands in = operands_of_frame(sp[-1]);
  const Value* slot = sp - 2;
  sp -= frame_below(sp)->size;
  in.word();
  for (Word count = in.word(); count != 0; --count) in.cell() = *--slot;
  JIRD_RUN(in.word());
}

}  // namespace jird::bytecode
