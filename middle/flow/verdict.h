// What the optimizer decided of one check, for those who explain it.
#pragma once

#include "middle/type.h"

namespace jird::ir {

struct Verdict {
  ValueId check;    // a check, a test of a type, or arithmetic
  bool is_decided;  // it is removed or folded, or cannot overflow
  Type known;       // of its first argument, just before it
  // The check or the condition that last narrowed that argument. None: only its definition did.
  ValueId cause;
};

}  // namespace jird::ir
