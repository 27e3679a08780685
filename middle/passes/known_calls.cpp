// Calls whose callee is in sight need no closure and no count: the clause is chosen, the rest list
// made and several values taken apart at the call.
#include "middle/passes/known_calls.h"

#include "middle/emitter.h"
#include "middle/passes/passes.h"

namespace jird::ir {
namespace {

bool applies_values(const Exit& exit) {
  return exit.kind == ExitKind::CallControl && exit.control == PrimId::apply_values;
}

void spread_values(Program& program, Exit& exit) {
  const ValueId consumer = exit.args[0];
  const Inst& results = program[exit.args[1]];
  if (results.is_prim(PrimId::values)) {
    exit.args = results.args;
    exit.args.insert(exit.args.begin(), consumer);
  } else if ((results.type & types::Values) != 0) {
    return;
  }
  exit.kind = ExitKind::Call;
}

// This words a wrong count differently from a call, so it is done once, and in every mode.
void count_values(Program& program, BlockId block) {
  Exit& exit = program[block].exit;
  const FunctionId consumer = program[exit.args[0]].function;
  if (!consumer || program[consumer].has_rest) return;
  Emitter code(program, block);
  code.origin = exit.origin;
  const ValueId results = exit.args[1];
  const auto count = static_cast<int64_t>(program.params(consumer).size());
  code.prim(PrimId::expect_values, {results, program.constant(jird_fixnum(count))});
  if (count != 1) exit.args.pop_back();
  for (int64_t i = 0; count != 1 && i < count; ++i) {
    exit.args.push_back(code.prim(PrimId::values_ref, {results, program.constant(jird_fixnum(i))}));
  }
  exit.kind = ExitKind::Call;
}

}  // namespace

void resolve_call(Program& program, BlockId block) {
  Exit& exit = program[block].exit;
  Emitter code(program, block);
  code.origin = exit.origin;
  if (applies_values(exit)) spread_values(program, exit);
  if (exit.kind != ExitKind::Call) return;
  const ValueId clause = clause_for(program, program[exit.args[0]], exit.args.size() - 1);
  if (!clause) return;

  exit.kind = ExitKind::CallKnown;
  exit.args[0] = clause;
  const FunctionId callee = program[clause].function;
  if (!program[callee].has_rest) return;
  const size_t first_extra = program.params(callee).size();
  const ValueId rest = code.list(std::span(exit.args).subspan(first_extra));
  exit.args.resize(first_extra);
  exit.args.push_back(rest);
}

void resolve_known_calls(Program& program) {
  for (const FunctionId function : program.live) {
    for (const BlockId block : program[function].blocks) {
      if (applies_values(program[block].exit)) count_values(program, block);
      resolve_call(program, block);
    }
  }
  program.refresh();
  remove_dead_code(program);
}

}  // namespace jird::ir
