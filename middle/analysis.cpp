#include "middle/analysis.h"

#include <algorithm>

namespace jird::ir {

std::vector<FunctionId> clauses_of(const Program& program, ValueId procedure) {
  const Inst& inst = program[procedure];
  if (inst.op == Op::Lambda) return {inst.function};
  std::vector<FunctionId> clauses;
  for (const ValueId clause : std::span(inst.args).subspan(1))
    clauses.push_back(program[clause].function);
  return clauses;
}

Table<FunctionId, bool> find_escaping(const Program& program) {
  Table<FunctionId, bool> escaping(program.functions.size());
  const auto escape = [&](ValueId value) {
    if (!program[value].makes_procedure()) return;
    for (const FunctionId clause : clauses_of(program, value)) escaping[clause] = true;
  };
  escaping[program.main] = true;
  for_each_block(program, [&](FunctionId, const Block& block) {
    for_each_escaping_use(program, block, escape);
  });
  return escaping;
}

Table<ValueId, FunctionId> find_owners(const Program& program) {
  Table<ValueId, FunctionId> owners(program.insts.size());
  for_each_block(program, [&](FunctionId function, const Block& block) {
    for (const ValueId param : block.params) owners[param] = function;
    for (const ValueId inst : block.insts) owners[inst] = function;
  });
  return owners;
}

Table<FunctionId, uint32_t> find_depths(const Program& program,
                                        const Table<ValueId, FunctionId>& owners) {
  Table<FunctionId, uint32_t> depths(program.functions.size());
  // A function comes after the one that it lies in.
  for (const FunctionId function : program.live) {
    if (const FunctionId outer = owners[program[function].value])
      depths[function] = depths[outer] + 1;
  }
  return depths;
}

Table<ValueId, uint32_t> count_uses(const Program& program) {
  Table<ValueId, uint32_t> uses(program.insts.size());
  for_each_block(program, [&](FunctionId, const Block& block) {
    for_each_use(program, block, [&](ValueId value) { ++uses[value]; });
  });
  return uses;
}

bool is_large(const Program& program) {
  constexpr size_t kMaxSmallSize = 8000;
  size_t size = 0;
  for (const FunctionId function : program.live) size += size_of(program, function);
  return size > kMaxSmallSize;
}

bool calls_itself(const Program& program, FunctionId function) {
  return std::ranges::any_of(program[function].blocks, [&](BlockId block) {
    return known_callee(program, program[block].exit) == function;
  });
}

Abilities find_abilities(const Program& program) {
  static const std::optional<PrimId> start_fiber = find_prim("%start-fiber");
  Abilities abilities{program.is_open, program.is_open};
  for_each_block(program, [&](FunctionId, const Block& block) {
    if (block.exit.kind == ExitKind::CallControl && block.exit.control == PrimId::call_cc) {
      abilities.captures_continuations = true;
    }
    for (const ValueId id : block.insts) {
      abilities.runs_threads |= program[id].op == Op::Prim && program[id].prim == start_fiber;
    }
  });
  return abilities;
}

Table<FunctionId, bool> find_capturing(const Program& program) {
  Table<FunctionId, bool> capturing(program.functions.size());
  if (!find_abilities(program).captures_continuations) return capturing;
  Table<FunctionId, std::vector<FunctionId>> callers(program.functions.size());
  std::vector<FunctionId> pending;
  for_each_block(program, [&](FunctionId function, const Block& block) {
    if (const FunctionId callee = known_callee(program, block.exit)) {
      callers[callee].push_back(function);
    } else if (block.exit.is_call() && !raises(block.exit)) {
      pending.push_back(function);
    }
  });
  while (!pending.empty()) {
    const FunctionId function = pending.back();
    pending.pop_back();
    if (capturing[function]) continue;
    capturing[function] = true;
    pending.insert(pending.end(), callers[function].begin(), callers[function].end());
  }
  return capturing;
}

bool may_blame_caller(const Program& program, const Block& block) {
  return (block.exit.is_call() && !block.exit.origin.span) ||
         std::ranges::any_of(block.insts, [&](ValueId id) {
           const Inst& inst = program[id];
           const bool may_fail = inst.is_check() || (inst.op == Op::Prim &&
                                                     prim_info(inst.prim).has(prim_flags::Fails));
           return may_fail && !inst.origin.span;
         });
}

bool may_blame_caller(const Program& program, FunctionId function) {
  return std::ranges::any_of(program[function].blocks,
                             [&](BlockId id) { return may_blame_caller(program, program[id]); });
}

bool raises(const Exit& exit) {
  return exit.kind == ExitKind::CallControl && prim_info(exit.control).result == types::Never;
}

}  // namespace jird::ir
