#include "middle/passes/splice.h"

#include "middle/analysis.h"

namespace jird::ir {

void return_to(Program& program, BlockId block, BlockId continuation) {
  if (!continuation) return;
  if (program[block].exit.kind == ExitKind::Return) {
    program[block].exit.kind = ExitKind::Jump;
    program[block].exit.target = continuation;
  } else if (program[block].exit.is_tail_call() && !raises(program[block].exit)) {
    const BlockId landing = program.add_block();
    program[landing].exit = {
        .kind = ExitKind::Jump, .args = {program.add_param(landing)}, .target = continuation};
    program[block].exit.target = landing;
  }
}

void call_by_jumping(Exit& exit, BlockId target) {
  exit.args.erase(exit.args.begin());
  exit = {.kind = ExitKind::Jump, .args = std::move(exit.args), .target = target};
}

void inherit_origin(Program& program, BlockId block, const Origin& caller) {
  const auto inherit = [&](Origin& origin) {
    if (origin.span) return;
    origin.span = caller.span;
    if (!origin.who) origin.who = caller.who;
  };
  for (const ValueId inst : program[block].insts) inherit(program[inst].origin);
  inherit(program[block].exit.origin);
}

}  // namespace jird::ir
