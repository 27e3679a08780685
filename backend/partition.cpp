#include "backend/partition.h"

#include <algorithm>

#include "middle/analysis.h"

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

// Whether some way back to the header has a block that `is_wanted`.
template <typename Test>
bool loop_has(const FlowGraph& graph, uint32_t header, std::vector<uint32_t>& seen_from,
              Test is_wanted) {
  for (std::vector<uint32_t> pending = graph.predecessors[header]; !pending.empty();) {
    const uint32_t at = pending.back();
    pending.pop_back();
    if (at < header || seen_from[at] == header) continue;
    seen_from[at] = header;
    if (is_wanted(at)) return true;
    pending.insert(pending.end(), graph.predecessors[at].begin(), graph.predecessors[at].end());
  }
  return false;
}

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

std::vector<ValueId> closure_contents(const Program& program, const Inst& inst) {
  if (inst.op == Op::Lambda) return inst.args;
  size_t last_count = 0;
  for (const ValueId clause : std::span(inst.args).subspan(1)) {
    last_count = std::max(last_count, required_count(program, program[clause].function) + 1);
  }
  std::vector<ValueId> contents{inst.args[0]};
  for (size_t count = 0; count <= last_count; ++count)
    contents.push_back(clause_for(program, inst, count));
  return contents;
}

Shape shape_of_object(const Inst& inst) {
  if (inst.makes_procedure()) return {JIRD_TAG_PROCEDURE, JIRD_PROCEDURE};
  switch (inst.prim) {
    case PrimId::cons:
      return {JIRD_TAG_PAIR, std::nullopt};
    case PrimId::vector:
      return {JIRD_TAG_VECTOR, JIRD_VECTOR};
    case PrimId::record:
      return {JIRD_TAG_RECORD, JIRD_RECORD};
    case PrimId::values:
      return {JIRD_TAG_OBJECT, JIRD_VALUES};
    default:
      return {JIRD_TAG_OBJECT, JIRD_CELL};
  }
}

size_t inline_words(const Program& program, const Inst& inst) {
  if (inst.makes_procedure()) return 2 + closure_contents(program, inst).size();
  if (inst.op != Op::Prim || !prim_info(inst.prim).has(prim_flags::Constructs)) return 0;
  return inst.args.size() + (inst.prim == PrimId::cons ? 0 : 1);
}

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
  const auto calls = [&](uint32_t at) { return program[graph.blocks[at]].exit.is_call(); };
  const auto polls = [&](uint32_t at) {
    return is_head[at] || result.inline_words[at] != 0 || result.calls_allocator[at];
  };
  std::vector<uint32_t> searched_for_calls(size, kUnreached);
  std::vector<uint32_t> searched_for_polls(size, kUnreached);
  for (uint32_t at = size; at-- > 0;) {
    if (!graph.is_loop_header(at)) continue;
    result.starts_calling_loop[at] = loop_has(graph, at, searched_for_calls, calls);
    if (loops_poll || loop_has(graph, at, searched_for_polls, polls)) is_head[at] = true;
  }
  while (!spread_heads(graph, is_head, result.head)) {
  }
  return result;
}

}  // namespace jird::vm
