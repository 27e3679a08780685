#include "middle/liveness.h"

#include <unordered_map>

#include "middle/analysis.h"

namespace jird::ir {

// Walks back from each use to the definition, which costs no more than the result is large.
std::vector<std::vector<ValueId>> find_live_in(const Program& program, const FlowGraph& graph) {
  std::unordered_map<ValueId, std::vector<uint32_t>> users;
  for (uint32_t at = 0; at < graph.size(); ++at) {
    for_each_use(program, program[graph.blocks[at]], [&](ValueId used) {
      if (!program[used].floats) users[used].push_back(at);
    });
  }

  std::vector<std::vector<ValueId>> live_in(graph.size());
  const auto spread = [&](ValueId value, uint32_t definition) {
    const auto found = users.find(value);
    if (found == users.end()) return;
    for (std::vector<uint32_t>& pending = found->second; !pending.empty();) {
      const uint32_t at = pending.back();
      pending.pop_back();
      if (at == definition || (!live_in[at].empty() && live_in[at].back() == value)) continue;
      live_in[at].push_back(value);
      pending.insert(pending.end(), graph.predecessors[at].begin(), graph.predecessors[at].end());
    }
  };
  for (uint32_t at = 0; at < graph.size(); ++at) {
    for (const ValueId param : program[graph.blocks[at]].params) spread(param, at);
    for (const ValueId inst : program[graph.blocks[at]].insts) spread(inst, at);
  }
  return live_in;
}

}  // namespace jird::ir
