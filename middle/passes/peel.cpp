// Half the calls of a tree recursion, or more, only find the base case. This moves the rest of such
// a function to a new one, and leaves a test small enough to inline at each call.
#include <algorithm>
#include <unordered_map>

#include "middle/passes/copier.h"
#include "middle/passes/passes.h"

namespace jird::ir {
namespace {

constexpr size_t kMaxPeeledSize = 8;

bool is_tree_recursive(const Program& program, FunctionId function) {
  return std::ranges::count_if(program[function].blocks, [&](BlockId block) {
           return program[block].exit.target &&
                  known_callee(program, program[block].exit) == function;
         }) >= 2;
}

// The side of the entry's branch that soon returns, if there is one.
BlockId find_base_case(const Program& program, FunctionId function) {
  const Block& entry = program[program[function].entry];
  if (entry.exit.kind != ExitKind::Branch) return {};
  const auto is_plain = [&](const Block& block) {
    return std::ranges::none_of(block.insts, [&](ValueId id) {
      return program[id].makes_procedure() || program[id].is_prim(PrimId::cell);
    });
  };
  for (const BlockId side : {entry.exit.target, entry.exit.otherwise}) {
    const Block& base = program[side];
    if (base.exit.kind == ExitKind::Return && size_of(entry) + size_of(base) <= kMaxPeeledSize &&
        is_plain(entry) && is_plain(base))
      return side;
  }
  return {};
}

// The new function keeps the old values, with those of the entry as parameters, so only the few
// instructions that stay behind are renamed.
FunctionId peel(Program& program, FunctionId function, BlockId base) {
  const BlockId entry = program[function].entry;
  Function rest = program[function];
  rest.entry = program[entry].exit.target == base ? program[entry].exit.otherwise
                                                  : program[entry].exit.target;
  rest.has_rest = false;
  const FunctionId worker = program.add_function(rest);

  Renaming copies;
  std::vector<ValueId> args{program[worker].value};
  for (std::vector<ValueId>* values : {&program[entry].params, &program[entry].insts}) {
    for (ValueId& value : *values) {
      const ValueId old = value;
      value = copies[old] = program.insts.add(program[old]);
      rename_values(program[value].args, copies);
      if (program[old].is_check()) continue;
      program[old] = {.op = Op::Param, .type = program[old].type};
      program[rest.entry].params.push_back(old);
      args.push_back(value);
    }
  }
  rename_uses(program, base, copies);
  rename_values(program[entry].exit.args, copies);

  Origin origin = rest.origin;
  origin.is_tail = true;
  // It stands on the line of the test, unless that was inlined from elsewhere.
  const Origin& test = program[entry].exit.origin;
  if (origin.span && test.span && test.procedure == origin.procedure) origin.span = test.span;
  const BlockId call = program.blocks.add(
      {.exit = {.kind = ExitKind::CallKnown, .args = std::move(args), .origin = origin}});
  Exit& branch = program[entry].exit;
  (branch.target == base ? branch.otherwise : branch.target) = call;
  return worker;
}

}  // namespace

void peel_base_cases(Program& program) {
  std::unordered_map<ValueId, ValueId> workers;
  for (const FunctionId function : program.live) {
    if (program[function].stays_apart || !is_tree_recursive(program, function)) continue;
    const BlockId base = find_base_case(program, function);
    if (!base) continue;
    const FunctionId worker = peel(program, function, base);
    workers[program[function].value] = program[worker].value;
  }
  place_beside(program, workers);
}

}  // namespace jird::ir
