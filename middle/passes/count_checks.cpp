// Makes a program count the type checks that it runs.
#include <algorithm>

#include "middle/passes/passes.h"

namespace jird::ir {
namespace {

bool checks_type(const Program& program, const Inst& inst) {
  if (!inst.is_check() || program[inst.args[0]].floats) return false;
  if (inst.op == Op::CheckIndex) return inst.arg_types[0] != types::Fixnum;
  return inst.op != Op::CheckDefined;
}

bool tests_contract(const Program& program, const Exit& exit) {
  static const PrimId violation = find_prim("%violation").value();
  const auto violates = [&](BlockId side) {
    return std::ranges::any_of(program[side].insts,
                               [&](ValueId id) { return program[id].is_prim(violation); });
  };
  return exit.kind == ExitKind::Branch && (violates(exit.target) || violates(exit.otherwise));
}

}  // namespace

void count_checks(Program& program) {
  static const PrimId add_to_count = find_prim("%count-checks").value();
  for_each_block(program, [&](FunctionId, Block& block) {
    const int64_t count =
        std::ranges::count_if(block.insts,
                              [&](ValueId id) { return checks_type(program, program[id]); }) +
        (tests_contract(program, block.exit) ? 1 : 0);
    // A program that runs none must still say so.
    if (count == 0 && &block != &program[program[program.main].entry]) return;
    const ValueId amount = program.constant(jird_fixnum(count));
    block.insts.insert(block.insts.begin(),
                       program.insts.add({.op = Op::Prim, .args = {amount}, .prim = add_to_count}));
  });
}

}  // namespace jird::ir
