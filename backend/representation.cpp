#include "backend/representation.h"

#include "middle/analysis.h"

namespace jird::vm {
namespace {

using namespace ir;

// A tail call hands its result on as it is, so functions joined by tail calls must agree.
Table<FunctionId, bool> find_unboxed_returns(const Program& program) {
  Table<FunctionId, bool> unboxed(program.functions.size(), true);
  Table<FunctionId, std::vector<FunctionId>> partners(program.functions.size());
  std::vector<FunctionId> boxed;
  for_each_block(program, [&](FunctionId function, const ir::Block& block) {
    const Exit& exit = block.exit;
    if (!exit.is_tail_call()) return;
    if (!exit.callee && !raises(exit)) boxed.push_back(function);
    if (!exit.callee || program[exit.callee].result == types::Never) return;
    partners[function].push_back(exit.callee);
    partners[exit.callee].push_back(function);
  });
  for (const FunctionId function : program.live) {
    if (program[function].escapes || program[function].result != types::Flonum)
      boxed.push_back(function);
  }
  while (!boxed.empty()) {
    const FunctionId function = boxed.back();
    boxed.pop_back();
    if (!unboxed[function]) continue;
    unboxed[function] = false;
    boxed.insert(boxed.end(), partners[function].begin(), partners[function].end());
  }
  return unboxed;
}

}  // namespace

Representation::Representation(const Program& program)
    : unboxed(program.insts.size()), returns_unboxed(find_unboxed_returns(program)) {
  for_each_block(program, [&](FunctionId, const ir::Block& block) {
    for (const ValueId id : block.insts) {
      unboxed[id] =
          program[id].op == Op::Prim && prim_info(program[id].prim).result == types::Double;
    }
    const Exit& exit = block.exit;
    if (exit.is_call() && exit.target) {
      unboxed[program[exit.target].params[0]] = exit.callee && returns_unboxed[exit.callee];
    }
    const bool is_private_call = exit.callee && !program[exit.callee].escapes;
    if (exit.kind != ExitKind::Jump && !is_private_call) return;
    for (const ValueId param :
         exit.callee ? program.params(exit.callee) : program[exit.target].params) {
      unboxed[param] = program[param].type == types::Flonum;
    }
  });
}

bool Representation::boxes(const Program& program, FunctionId function,
                           const ir::Block& block) const {
  for (const ValueId id : block.insts) {
    const Inst& inst = program[id];
    for (size_t i = 0; i < inst.args.size(); ++i) {
      if (!unboxed[inst.args[i]]) continue;
      const std::span params = inst.op == Op::Prim ? std::span(prim_info(inst.prim).params)
                                                   : std::span<const TypeBits>();
      if (i >= params.size() || params[i] != types::Double) return true;
    }
  }
  const Exit& exit = block.exit;
  for (size_t i = 0; i < exit.args.size(); ++i) {
    bool stays_unboxed = exit.kind == ExitKind::Return && returns_unboxed[function];
    if (exit.kind == ExitKind::Jump) stays_unboxed = unboxed[program[exit.target].params[i]];
    if (exit.callee) stays_unboxed = unboxed[program.params(exit.callee)[i]];
    if (unboxed[exit.args[i]] && !stays_unboxed) return true;
  }
  return false;
}

}  // namespace jird::vm
