// What inlining and contification share: making a function's code part of its caller's.
#pragma once

#include <span>

#include "middle/ir.h"

namespace jird::ir {

// Makes a block that would leave its function pass the result to `continuation` instead. Does
// nothing if there is no continuation.
void return_to(Program& program, BlockId block, BlockId continuation);
// Turns a known call into a jump to a block that takes its arguments.
void call_by_jumping(Exit& exit, BlockId target);
// Library code that moves into its caller is blamed on the call from then on.
void inherit_origin(Program& program, BlockId block, const Origin& caller);
// What library code inherits if it stays a function of its own: the call keeps its frame, so those
// of that code are to be left out of a backtrace.
Origin lend_origin(Origin call);

// The innermost call of its function that waits while this one runs, as a new row, or none.
MergedCallId add_waiting_call(Program& program, const Origin& call);
// Notes, for backtraces, that a call waits for the user's code in blocks that move into its
// function. Do it before they inherit an origin.
void nest_origins(Program& program, std::span<const BlockId> blocks, MergedCallId waiting);

}  // namespace jird::ir
