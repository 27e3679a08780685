#pragma once

#include <span>

#include "middle/ir.h"

namespace jird::ir {

// `callees` are the Lambdas and CaseLambdas of all that a block's unknown call may call. This
// compares the procedure with each of them that floats, and calls that one by name.
void call_by_cases(Program& program, BlockId block, std::span<const ValueId> callees);

}  // namespace jird::ir
