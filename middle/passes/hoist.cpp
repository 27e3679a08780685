// Lets a procedure float if it is handed out and uses no value of an outer function. It is then a
// constant, so a call that can only be to it becomes known, wherever that is.
#include <algorithm>
#include <set>
#include <utility>

#include "middle/analysis.h"
#include "middle/passes/passes.h"
#include "runtime/ranges.h"

namespace jird::ir {
namespace {

// The functions that use a value of an outer one, other than a procedure, or hold one that does.
std::vector<FunctionId> find_needy(const Program& program,
                                   const Table<ValueId, FunctionId>& owners) {
  const Table<FunctionId, uint32_t> depths = find_depths(program, owners);
  Table<FunctionId, uint32_t> outermost = depths;
  for_each_block(program, [&](FunctionId function, const Block& block) {
    for_each_use(program, block, [&](ValueId used) {
      if (owners[used] && !program[used].function)
        outermost[function] = std::min(outermost[function], depths[owners[used]]);
    });
  });
  std::vector<FunctionId> needy;
  for (const FunctionId function : reversed(program.live)) {
    if (outermost[function] == depths[function]) continue;
    needy.push_back(function);
    uint32_t& outer = outermost[owners[program[function].value]];
    outer = std::min(outer, outermost[function]);
  }
  return needy;
}

}  // namespace

void hoist_closed_procedures(Program& program) {
  const Table<ValueId, FunctionId> owners = find_owners(program);
  // The local procedures outside a function that it, or one inside it, mentions; and the reverse.
  Table<FunctionId, std::vector<FunctionId>> mentioned(program.functions.size());
  Table<FunctionId, std::vector<FunctionId>> users(program.functions.size());
  std::vector<FunctionId> pending = find_needy(program, owners);
  std::set<std::pair<FunctionId, ValueId>> seen;
  for_each_block(program, [&](FunctionId function, const Block& block) {
    for_each_use(program, block, [&](ValueId used) {
      const FunctionId other = program[used].function;
      if (!other || !owners[used]) return;
      for (FunctionId inner = function; inner != owners[used] && seen.emplace(inner, used).second;
           inner = owners[program[inner].value]) {
        mentioned[inner].push_back(other);
        users[other].push_back(inner);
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
