#pragma once

#include "middle/ir.h"

namespace jird::ir {

// What the code suggests, but does not prove, about a number.
enum class Guess : uint8_t {
  Unknown,
  Exact,   // it is counted or indexed with, or meets exact numbers and no flonum
  Flonum,  // flonums flow to it, or meet it in arithmetic
};

// A wrong guess costs only time.
Table<ValueId, Guess> guess_numbers(const Program& program);

// Whether an instruction is arithmetic that still has to look at the types of its operands.
bool is_generic_arithmetic(const Inst& inst);

}  // namespace jird::ir
