#include "middle/flow/free_values.h"

#include <algorithm>

#include "middle/analysis.h"
#include "runtime/ranges.h"

namespace jird::ir {
namespace {

// Or else a deep nest of procedures would take quadratic space.
constexpr size_t kMostFreeValues = 128;

}  // namespace

Table<FunctionId, std::vector<ValueId>> find_free_values(const Program& program,
                                                         const Table<ValueId, FunctionId>& owners) {
  Table<FunctionId, std::vector<ValueId>> all(program.functions.size());
  // A function comes after the one that it lies in.
  for (const FunctionId function : reversed(program.live)) {
    if (program[program[function].value].floats) continue;
    std::vector<ValueId>& free = all[function];
    const auto use = [&](ValueId value) {
      if (owners[value] && owners[value] != function && !program[value].makes_procedure()) {
        free.push_back(value);
      }
    };
    for (const BlockId block : program[function].blocks) {
      for_each_use(program, program[block], use);
      for (const ValueId id : program[block].insts) {
        if (program[id].op == Op::Lambda) std::ranges::for_each(all[program[id].function], use);
      }
    }
    sort_unique(free);
    if (free.size() > kMostFreeValues) free.erase(free.begin(), free.end() - kMostFreeValues);
  }
  return all;
}

}  // namespace jird::ir
