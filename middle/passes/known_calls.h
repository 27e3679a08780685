#pragma once

#include "middle/ir.h"

namespace jird::ir {

// Turns the block's call into a known one, if the callee is a procedure that takes the arguments.
void resolve_call(Program& program, BlockId block);

}  // namespace jird::ir
