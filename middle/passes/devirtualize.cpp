#include "middle/passes/devirtualize.h"

#include <utility>
#include <vector>

#include "middle/emitter.h"
#include "middle/passes/splice.h"

namespace jird::ir {

void call_by_cases(Program& program, BlockId block, std::span<const ValueId> callees) {
  Exit call = program[block].exit;
  const BlockId continuation = std::exchange(call.target, {});
  const ValueId procedure = call.args[0];
  const auto finish = [&](BlockId end, ValueId callee) {
    program[end].exit = call;
    program[end].exit.args[0] = callee;
    return_to(program, end, continuation);
  };

  std::vector<ValueId> named(callees.begin(), callees.end());
  const bool has_others =
      std::erase_if(named, [&](ValueId id) { return !program[id].floats; }) != 0;
  for (const ValueId callee : named) {
    if (!has_others && callee == named.back()) return finish(block, callee);
    Emitter code(program, block);
    const BlockId no = code.branch(code.prim(PrimId::eq_p, {procedure, callee}));
    finish(code.block, callee);
    block = no;
  }
  finish(block, procedure);
}

}  // namespace jird::ir
