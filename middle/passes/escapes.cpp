// A continuation that only its receiver calls, as for an early exit from a loop, need not be
// captured: calling it is returning from the receiver.
#include <algorithm>

#include "middle/analysis.h"
#include "middle/emitter.h"
#include "middle/passes/passes.h"

namespace jird::ir {
namespace {

bool checks_procedure(const Inst& inst, ValueId value) {
  return inst.op == Op::CheckType && inst.tested == types::Procedure && inst.args[0] == value;
}

bool calls(const Exit& exit, ValueId value) {
  return exit.kind == ExitKind::Call && exit.args[0] == value;
}

bool only_escapes(const Program& program, FunctionId receiver, uint32_t uses) {
  const ValueId continuation = program.params(receiver)[0];
  for (const BlockId id : program[receiver].blocks) {
    for (const ValueId inst : program[id].insts) {
      // The continuation would restore the winders, handlers and parameters.
      if (program[inst].is_prim(PrimId::set_root)) return false;
      if (checks_procedure(program[inst], continuation)) --uses;
    }
    if (calls(program[id].exit, continuation)) --uses;
  }
  return uses == 0;
}

void return_instead(Program& program, FunctionId receiver) {
  const ValueId continuation = program.params(receiver)[0];
  for (const BlockId id : program[receiver].blocks) {
    std::erase_if(program[id].insts,
                  [&](ValueId inst) { return checks_procedure(program[inst], continuation); });
    if (!calls(program[id].exit, continuation)) continue;
    Emitter code(program, id);
    const ValueId result = code.apply(PrimId::values, std::span(program[id].exit.args).subspan(1));
    code.finish({.kind = ExitKind::Return, .args = {result}});
  }
}

// Returns whether it found any.
bool replace_captures(Program& program) {
  const Table<ValueId, uint32_t> uses = count_uses(program);
  bool has_changed = false;
  for_each_block(program, [&](FunctionId, Block& block) {
    Exit& exit = block.exit;
    if (exit.kind != ExitKind::CallControl || exit.control != PrimId::call_cc) return;
    const FunctionId receiver = program[exit.args[0]].function;
    if (!receiver || uses[exit.args[0]] != 1 || program[receiver].has_rest ||
        program.params(receiver).size() != 1 ||
        !only_escapes(program, receiver, uses[program.params(receiver)[0]]))
      return;
    return_instead(program, receiver);
    exit.kind = ExitKind::CallKnown;
    exit.args.push_back(program.constant(JIRD_VOID));
    has_changed = true;
  });
  return has_changed;
}

// The library asks this so that it can leave out its guards against a second return.
void answer_reentry_questions(Program& program) {
  static const PrimId question = find_prim("%may-reenter?").value();
  const bool may_reenter = find_abilities(program).captures_continuations;
  bool is_asked = false;
  for_each_block(program, [&](FunctionId, const Block& block) {
    for (const ValueId id : block.insts) {
      if (!program[id].is_prim(question)) continue;
      program.replace(id, program.constant(jird_boolean(may_reenter)));
      is_asked = true;
    }
  });
  if (!is_asked) return;
  program.refresh();
  simplify(program);
}

}  // namespace

void jump_for_escapes(Program& program) {
  // Once an inner receiver is part of an outer one, that may be the only one to call its own.
  constexpr int kMaxNesting = 3;
  for (int round = 0; round < kMaxNesting && replace_captures(program); ++round) {
    program.refresh();
    contify(program);
    simplify(program);
  }
  answer_reentry_questions(program);
}

}  // namespace jird::ir
