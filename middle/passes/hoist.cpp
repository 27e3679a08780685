// Lets a procedure float if it is handed out and uses no value of an outer function. It is then a
// constant, so a call that can only be to it becomes known, wherever that is.
#include <set>
#include <utility>

#include "middle/analysis.h"
#include "middle/passes/passes.h"

namespace jird::ir {

void hoist_closed_procedures(Program& program) {
  const Table<ValueId, FunctionId> owners = find_owners(program);
  // The local procedures outside a function that it, or one inside it, mentions; and the reverse.
  Table<FunctionId, std::vector<FunctionId>> mentioned(program.functions.size());
  Table<FunctionId, std::vector<FunctionId>> users(program.functions.size());
  std::vector<FunctionId> pending;
  std::set<std::pair<FunctionId, ValueId>> seen;
  for_each_block(program, [&](FunctionId function, const Block& block) {
    for_each_use(program, block, [&](ValueId used) {
      const FunctionId other = program[used].function;
      for (FunctionId inner = function;
           owners[used] && inner != owners[used] && seen.emplace(inner, used).second;
           inner = owners[program[inner].value]) {
        if (other) {
          mentioned[inner].push_back(other);
          users[other].push_back(inner);
        } else {
          pending.push_back(inner);
        }
      }
    });
  });

  const auto spread = [&](const Table<FunctionId, std::vector<FunctionId>>& edges) {
    Table<FunctionId, bool> is_reached(program.functions.size());
    while (!pending.empty()) {
      const FunctionId function = pending.back();
      pending.pop_back();
      if (is_reached[function]) continue;
      is_reached[function] = true;
      pending.insert(pending.end(), edges[function].begin(), edges[function].end());
    }
    return is_reached;
  };
  const Table<FunctionId, bool> has_needs = spread(users);
  const Table<FunctionId, bool> escaping = find_escaping(program);
  for (const FunctionId function : program.live) {
    if (escaping[function] && !has_needs[function]) pending.push_back(function);
  }
  const Table<FunctionId, bool> is_hoisted = spread(mentioned);
  for (const FunctionId function : program.live) {
    if (is_hoisted[function]) program[program[function].value].floats = true;
  }
  program.refresh();
}

}  // namespace jird::ir
