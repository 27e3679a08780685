#pragma once

#include <optional>

#include "backend/bytecode/writer.h"

namespace jird::bytecode {

struct Targets {
  Label if_true;
  Label if_false;
};

// The last step of a block, if it checks the procedure that the block calls. The call does that.
ir::ValueId callee_check(const ir::Program& program, const vm::Block& block);

// Writes the other steps of a block but for its loads, and then its branch, if it has `targets`.
void write_steps(Writer& out, const vm::Block& block, std::optional<Targets> targets);

}  // namespace jird::bytecode
