#include "backend/residents.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "middle/analysis.h"

namespace jird::vm {

Residents::Residents(const ir::Program& program, const ir::FlowGraph& graph,
                     const std::unordered_set<ir::ValueId>& values)
    : counts_(graph.size()) {
  if (values.empty()) return;
  for (uint32_t at = 0; at < graph.size(); ++at) {
    const ir::Block& block = program[graph.blocks[at]];
    uint32_t count = counts_[at];
    for (const std::vector<ir::ValueId>* defined : {&block.params, &block.insts}) {
      for (const ir::ValueId value : *defined) {
        if (values.contains(value)) slots_[value] = count++;
      }
    }
    for (const uint32_t next : graph.dominated[at]) counts_[next] = count;
  }
  drop_unread(program, graph);
}

std::optional<uint32_t> Residents::slot_of(ir::ValueId value) const {
  const auto found = slots_.find(value);
  return found != slots_.end() ? std::optional(found->second) : std::nullopt;
}

void Residents::drop_unread(const ir::Program& program, const ir::FlowGraph& graph) {
  std::vector<std::pair<uint32_t, uint32_t>> reads;  // a slot and a block
  for (uint32_t at = 0; at < graph.size(); ++at) {
    for_each_use(program, program[graph.blocks[at]], [&](ir::ValueId used) {
      const std::optional<uint32_t> slot = slot_of(used);
      if (slot && *slot < counts_[at]) reads.emplace_back(*slot, at);
    });
  }
  std::ranges::sort(reads, std::greater());

  std::vector<uint32_t> needed(graph.size());
  std::vector<uint32_t> pending;
  for (const auto& [slot, reader] : reads) {
    for (pending.push_back(reader); !pending.empty();) {
      const uint32_t at = pending.back();
      pending.pop_back();
      if (needed[at] != 0) continue;
      needed[at] = slot + 1;
      pending.insert(pending.end(), graph.predecessors[at].begin(), graph.predecessors[at].end());
    }
  }
  for (uint32_t at = 0; at < graph.size(); ++at) counts_[at] = std::min(counts_[at], needed[at]);
}

}  // namespace jird::vm
