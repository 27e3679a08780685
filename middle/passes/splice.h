// What inlining and contification share: making a function's code part of its caller's.
#pragma once

#include "middle/ir.h"

namespace jird::ir {

// Makes a block that would leave its function pass the result to `continuation` instead. Does
// nothing if there is no continuation.
void return_to(Program& program, BlockId block, BlockId continuation);
// Turns a known call into a jump to a block that takes its arguments.
void call_by_jumping(Exit& exit, BlockId target);
// Library code that moves into its caller is blamed on the call from then on.
void inherit_origin(Program& program, BlockId block, const Origin& caller);

}  // namespace jird::ir
