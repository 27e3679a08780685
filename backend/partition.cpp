#include "backend/partition.h"

#include <algorithm>
#include <utility>

#include "backend/inline_objects.h"
#include "middle/analysis.h"
#include "middle/disjoint_sets.h"

namespace jird::vm {
namespace {

using namespace ir;

void find_allocation(const Program& program, FunctionId function, const FlowGraph& graph,
                     const Representation& representation, Partition& result) {
  for (uint32_t at = graph.size(); at-- > 0;) {
    const ir::Block& block = program[graph.blocks[at]];
    const Exit& exit = block.exit;
    const bool goes_on_to_doom = exit.target && !exit.is_call() &&
                                 std::ranges::all_of(graph.successors[at], [&](uint32_t next) {
                                   return result.is_doomed[next];
                                 });
    result.is_doomed[at] = exit.kind == ExitKind::Unreachable || raises(exit) || goes_on_to_doom;
    if (result.is_doomed[at]) continue;
    result.calls_allocator[at] = representation.boxes(program, function, block);
    for (const ValueId id : block.insts) {
      const Inst& inst = program[id];
      result.inline_words[at] += inline_words(program, inst);
      if (inst.op == Op::Prim && prim_info(inst.prim).has(prim_flags::Allocates))
        result.calls_allocator[at] = true;
    }
  }
}

// Finds what the ways back to each header pass through. Inner loops must be asked about first:
// each then counts as one block, so that a nest takes linear time.
class LoopSurvey {
 public:
  struct Contents {
    bool calls = false;
    bool polls = false;
  };

  LoopSurvey(const FlowGraph& graph, std::vector<Contents> blocks)
      : contents_(std::move(blocks)), sources_(graph.predecessors), loops_(graph.size()) {}

  Contents contents_of(uint32_t header) {
    for (std::vector<uint32_t> pending = std::exchange(sources_[header], {}); !pending.empty();) {
      const uint32_t at = loops_.find(pending.back());
      pending.pop_back();
      if (at < header) sources_[header].push_back(at);
      if (at <= header) continue;
      loops_.unite(at, header);
      contents_[header].calls |= contents_[at].calls;
      contents_[header].polls |= contents_[at].polls;
      pending.insert(pending.end(), sources_[at].begin(), sources_[at].end());
    }
    return contents_[header];
  }

 private:
  std::vector<Contents> contents_;
  std::vector<std::vector<uint32_t>> sources_;  // of a loop, those outside it
  DisjointSets loops_;                          // each stands under its header
};

// Returns false if a jump back from another segment made a new head.
bool spread_heads(const FlowGraph& graph, std::vector<bool>& is_head, std::vector<uint32_t>& head) {
  for (uint32_t at = 0; at < graph.size(); ++at) {
    const std::vector<uint32_t>& sources = graph.predecessors[at];
    const auto is_elsewhere = [&](uint32_t source) {
      return source < at && head[source] != head[sources[0]];
    };
    head[at] = is_head[at] || std::ranges::any_of(sources, is_elsewhere) ? at : head[sources[0]];
  }
  bool is_settled = true;
  for (uint32_t at = 0; at < graph.size(); ++at) {
    for (const uint32_t source : graph.predecessors[at]) {
      if (head[at] == at || head[source] == head[at]) continue;
      is_head[at] = true;
      is_settled = false;
    }
  }
  return is_settled;
}

}  // namespace

Partition partition(const Program& program, FunctionId function, const FlowGraph& graph,
                    const Representation& representation, bool loops_poll) {
  const uint32_t size = graph.size();
  Partition result{std::vector<uint32_t>(size), std::vector<bool>(size), std::vector<size_t>(size),
                   std::vector<bool>(size), std::vector<bool>(size)};
  find_allocation(program, function, graph, representation, result);

  std::vector<bool> is_head(size);
  is_head[0] = true;
  for (uint32_t at = 0; at < size; ++at) {
    const Exit& exit = program[graph.blocks[at]].exit;
    if (program[graph.blocks[at]].starts_piece) is_head[at] = true;
    if (exit.is_call() && exit.target) is_head[graph.successors[at][0]] = true;
  }
  std::vector<LoopSurvey::Contents> contents(size);
  for (uint32_t at = 0; at < size; ++at) {
    contents[at] = {program[graph.blocks[at]].exit.is_call(),
                    is_head[at] || result.inline_words[at] != 0 || result.calls_allocator[at]};
  }
  LoopSurvey loops(graph, std::move(contents));
  for (uint32_t at = size; at-- > 0;) {
    if (!graph.is_loop_header(at)) continue;
    const LoopSurvey::Contents loop = loops.contents_of(at);
    result.starts_calling_loop[at] = loop.calls;
    if (loops_poll || loop.polls) is_head[at] = true;
  }
  while (!spread_heads(graph, is_head, result.head)) {
  }
  return result;
}

}  // namespace jird::vm
