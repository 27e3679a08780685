// What the handlers of instructions are made of.
//
// An instruction is the address of its handler, and then its operands, a word each. A handler is a
// `jird_code` that finds its instruction in r0, so it can jump to compiled code and be jumped to.
//
// Most operands point to a *cell*: a word outside the heap that holds a constant, or one value of
// the SSA form, or the bits of an unboxed double. One cell serves every activation, because nothing
// is kept in it across a call or a poll.
#pragma once

#include <array>
#include <cstddef>

#include "runtime/abi/code.h"
#include "runtime/runtime.h"

namespace jird::bytecode {

using Word = uint64_t;

// Reads operands in order.
class Operands {
 public:
  explicit Operands(const Word* first) : next_(first) {}
  static Operands of(Word instruction) {
    return Operands(reinterpret_cast<const Word*>(instruction) + 1);
  }

  Word word() { return *next_++; }
  Value& cell() { return *reinterpret_cast<Value*>(word()); }
  template <size_t Count>
  std::array<Value, Count> values() {
    std::array<Value, Count> values;
    for (Value& value : values) value = cell();
    return values;
  }

  // The address of the next instruction, once all operands are read.
  [[nodiscard]] Word end() const { return reinterpret_cast<Word>(next_); }

  // An instruction with a result ends in a cell for it, or else in where to go if it is true and
  // where if it is #f. Returns the instruction to run next.
  template <bool Branches>
  Word yield(Value result) {
    if constexpr (Branches) {
      if (result == JIRD_FALSE) return next_[1];
      // Keeps this a branch. After a conditional move, every later instruction waits for the test.
      __asm__ volatile("");
      return next_[0];
    }
    cell() = result;
    return end();
  }

 private:
  const Word* next_;
};

#define JIRD_DISCARD_FLOATS JIRD_DISCARD(JIRD_F(f0), JIRD_F(f1), JIRD_F(f2), JIRD_F(f3))
#define JIRD_DISCARD_FROM_R3 \
  JIRD_DISCARD(JIRD_R(r3), JIRD_R(r4), JIRD_R(r5), JIRD_R(r6), JIRD_R(r7))

// Ends a handler by jumping to `code` with only r0.
#define JIRD_JUMP_WITH_R0(code)         \
  JIRD_DISCARD(JIRD_R(r1), JIRD_R(r2)); \
  JIRD_DISCARD_FROM_R3;                 \
  JIRD_DISCARD_FLOATS;                  \
  JIRD_JUMP(code)

// Ends a handler by running an instruction.
#define JIRD_RUN(instruction) \
  r0 = (instruction);         \
  JIRD_JUMP_WITH_R0(*reinterpret_cast<jird_code* const*>(r0))

// Ends a handler by raising the error of a site.
#define JIRD_FAULT(site, first, second) \
  r2 = (site);                          \
  r1 = (second);                        \
  r0 = (first);                         \
  JIRD_DISCARD_FROM_R3;                 \
  JIRD_DISCARD_FLOATS;                  \
  JIRD_JUMP(jird_raise_fault)

}  // namespace jird::bytecode
