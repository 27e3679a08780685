// From SSA to VM code.
#include "backend/lower.h"

#include <utility>

#include "backend/layout_builder.h"
#include "backend/lowering.h"
#include "middle/analysis.h"

namespace jird::vm {
namespace {

ir::Origin first_origin(const ir::Program& program, const ir::Block& block) {
  for (const ValueId inst : block.insts) {
    if (program[inst].origin.span) return program[inst].origin;
  }
  return block.exit.origin;
}

Layout lay_out_entry(const Lowering& lowering, ir::FunctionId id) {
  const ir::Function& function = lowering.program[id];
  const std::vector<ValueId>& params = lowering.program.params(id);
  LayoutBuilder entry(function.escapes || function.takes_self ? JIRD_ARG_REGISTERS
                                                              : JIRD_REGISTERS);
  for (const ValueId param : params) {
    if (function.takes_self && param == params.back()) {
      entry.put(param, {Location::Kind::Register, JIRD_SELF_REGISTER}, false);
    } else {
      entry.put_anywhere(param, lowering.representation.unboxed[param]);
    }
  }
  return std::move(entry.layout);
}

BlockPlan add_segments(Lowering& lowering, ir::FunctionId function) {
  const ir::Program& program = lowering.program;
  BlockPlan plan{function, ir::FlowGraph(program, function), {}, {}, {}};
  const ir::FlowGraph& graph = plan.graph;
  plan.partition =
      partition(program, function, graph, lowering.representation, lowering.runs_threads);
  const std::vector<bool> may_repeat = find_repeatable(program, function, graph);
  for (uint32_t at = 0; at < graph.size(); ++at) {
    const SegmentId id = plan.is_head(at)
                             ? lowering.code.segments.add({.function = function,
                                                           .starts_loop = graph.is_loop_header(at),
                                                           .runs_once = true})
                             : plan.segment_at[plan.partition.head[at]];
    Segment& segment = lowering.code.segments[id];
    plan.segment_at.push_back(id);
    plan.index_at.push_back(static_cast<uint32_t>(segment.blocks.size()));
    segment.blocks.push_back({.is_doomed = plan.partition.is_doomed[at]});
    segment.runs_once &= !may_repeat[at];
    if (!segment.origin.span) segment.origin = first_origin(program, program[graph.blocks[at]]);
  }
  return plan;
}

// Numbers the segments and lays out the entry, which callers need.
BlockPlan declare_procedure(Lowering& lowering, ir::FunctionId id) {
  const ir::Function& function = lowering.program[id];
  ir::Table<SegmentId, Segment>& segments = lowering.code.segments;
  const auto next_segment = [&] { return SegmentId{static_cast<uint32_t>(segments.size())}; };
  const bool is_called_unknown = function.escapes && id != lowering.program.main;
  const bool needs_adapter =
      is_called_unknown &&
      (function.has_rest || required_count(lowering.program, id) > JIRD_ARG_REGISTERS);
  Layout entry = lay_out_entry(lowering, id);

  Procedure& procedure = lowering.code.procedures[id];
  procedure.first = next_segment();
  if (needs_adapter)
    segments.add({.entry = Segment::Entry::Adapter, .function = id, .layout = entry});
  procedure.body = next_segment();
  BlockPlan plan = add_segments(lowering, id);
  procedure.end = next_segment();

  segments[procedure.body].layout = std::move(entry);
  if (is_called_unknown && !needs_adapter) segments[procedure.body].entry = Segment::Entry::Checked;
  return plan;
}

}  // namespace

Code lower(const ir::Program& program, Target target) {
  Lowering lowering{program,
                    target,
                    find_abilities(program).runs_threads,
                    Representation(program),
                    count_uses(program),
                    ir::Table<ir::FunctionId, bool>(program.functions.size()),
                    {}};
  lowering.code.procedures.resize(program.functions.size());
  std::vector<BlockPlan> plans;
  plans.reserve(program.live.size());
  for (const ir::FunctionId function : program.live) {
    lowering.blames_caller[function] = may_blame_caller(program, function);
    place_polls(lowering, plans.emplace_back(declare_procedure(lowering, function)));
  }
  for (const BlockPlan& plan : plans) fill_segments(lowering, plan);
  defer_polls(lowering.code);
  lowering.code.unboxed = std::move(lowering.representation.unboxed);
  return std::move(lowering.code);
}

}  // namespace jird::vm
