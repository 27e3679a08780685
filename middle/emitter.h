// Appends instructions to a block, and turns a primitive's row into its checks.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "frontend/ast.h"
#include "middle/ir.h"

namespace jird::ir {

// Whether a call with this many arguments can be compiled to the primitive itself.
bool takes_count(const Prim& prim, size_t count);
// The primitive that does the work of a call, if any.
std::optional<PrimId> open_coded(const ast::Call& call);

class Emitter {
 public:
  Emitter(Program& program, BlockId block) : block(block), program_(program) {}

  ValueId add(Inst inst);
  ValueId prim(PrimId id, std::vector<ValueId> args);
  ValueId list(std::span<const ValueId> items);
  void check(ValueId value, TypeBits type);
  // Checks the arguments, and applies a primitive that `takes_count` of them.
  ValueId apply(PrimId id, std::span<const ValueId> args);

  // Ends the block with a call, and goes on in the block that it returns to.
  ValueId call(Exit exit);
  // Ends the block with a branch, and goes on where the condition holds. Returns the other side.
  BlockId branch(ValueId condition, bool is_likely = false);
  void jump(BlockId target, std::vector<ValueId> args = {}) {
    finish({.kind = ExitKind::Jump, .args = std::move(args), .target = target});
  }
  void finish(Exit exit);

  BlockId block;
  Origin origin;  // of what is emitted next

 private:
  void check_arguments(const Prim& info, std::span<const ValueId> args);
  ValueId apply_exactly(const Prim& info, std::vector<ValueId> args);
  ValueId chain(const Prim& info, std::span<const ValueId> args);

  Program& program_;
};

}  // namespace jird::ir
