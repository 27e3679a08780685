#include "middle/flow/call_order.h"

#include <utility>
#include <vector>

#include "middle/analysis.h"

namespace jird::ir {

Table<FunctionId, size_t> rank_functions(const Program& program, const Outline& outline) {
  Table<GlobalId, FunctionId> steps(program.globals.size());
  for (const Outline::Definition& definition : outline.definitions) {
    if (definition.global) steps[definition.global] = definition.step;
  }
  Table<FunctionId, std::vector<FunctionId>> named(program.functions.size());
  for_each_block(program, [&](FunctionId function, const Block& block) {
    const auto name = [&](FunctionId other) {
      if (other) named[function].push_back(other);
    };
    for_each_use(program, block, [&](ValueId value) {
      name(program[value].function);
      if (program[value].op != Op::CaseLambda) return;
      for (const ValueId clause : program[value].args) name(program[clause].function);
    });
    for (const ValueId id : block.insts) {
      name(program[id].op == Op::GlobalRef ? steps[program[id].global] : program[id].function);
    }
  });

  Table<FunctionId, size_t> ranks(program.functions.size());
  Table<FunctionId, bool> seen(program.functions.size());
  size_t next_rank = 0;
  std::vector<std::pair<FunctionId, size_t>> path{{program.main, 0}};
  while (!path.empty()) {
    auto& [function, position] = path.back();
    if (position == named[function].size()) {
      ranks[function] = next_rank++;
      path.pop_back();
    } else if (const FunctionId next = named[function][position++]; !seen[next]) {
      seen[next] = true;
      path.emplace_back(next, 0);
    }
  }
  return ranks;
}

}  // namespace jird::ir
