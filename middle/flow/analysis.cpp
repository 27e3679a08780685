#include "middle/flow/analysis.h"

#include "middle/analysis.h"
#include "middle/flow/free_values.h"

namespace jird::ir {
namespace {

// After this many walks a function assumes nothing of its inputs, which bounds the work on it.
constexpr uint32_t kMaxWalks = 100;

}  // namespace

FlowAnalysis::FlowAnalysis(Program& program, bool tests_results)
    : program_(program),
      owners_(find_owners(program)),
      free_values_(find_free_values(program, owners_)),
      values_(program.insts.size()),
      globals_(program.globals.size()),
      functions_(program.functions.size()),
      reached_(program.blocks.size()),
      guards_(program.blocks.size()),
      facts_(program, *this),
      joins_(program, facts_),
      ends_(program.blocks.size()) {
  for (const FunctionId function : program.live) {
    const FlowGraph& graph = functions_[function].graph.emplace(program, function);
    facts_.study(graph);
    joins_.study(graph, tests_results);
    functions_[function].captured.resize(free_values_[function].size());
  }
  for_each_block(program, [&](FunctionId, const Block& block) {
    if (block.exit.kind != ExitKind::Branch) return;
    guards_[block.exit.target] = {block.exit.args[0], true};
    guards_[block.exit.otherwise] = {block.exit.args[0], false};
  });
}

void FlowAnalysis::solve() {
  while (!queue_.empty()) {
    const FunctionId function = queue_.top().second;
    queue_.pop();
    if (functions_[function].is_queued) walk(function);
  }
}

void FlowAnalysis::enqueue(FunctionId function) {
  if (!std::exchange(functions_[function].is_queued, true)) {
    queue_.emplace(priority(function), function);
  }
}

void FlowAnalysis::reach_function(FunctionId function) {
  if (!std::exchange(functions_[function].is_reached, true)) enqueue(function);
}

bool FlowAnalysis::has_given_up() const { return functions_[current_].walks > kMaxWalks; }

Type FlowAnalysis::read(Slot& slot) {
  if (slot.readers.empty() || slot.readers.back() != current_) slot.readers.push_back(current_);
  return slot.type;
}

Type FlowAnalysis::read_input(Slot& slot) {
  if (!has_given_up()) return read(slot);
  let_leak(slot);
  return Type::of(types::Any);
}

void FlowAnalysis::let_leak(Slot& slot) {
  if (!std::exchange(slot.leaks, true)) lose_sight_of(slot.type);
}

bool FlowAnalysis::grow(Slot& slot, const Type& type, bool may_cycle) {
  if (is_final_ || type == slot.type) return false;
  const Type grown = may_cycle ? widen(slot.type, type) : join(slot.type, type);
  if (grown == slot.type) return false;
  slot.type = grown;
  if (slot.leaks) lose_sight_of(grown);
  notify_readers(slot);
  return true;
}

void FlowAnalysis::notify_readers(Slot& slot) {
  for (const FunctionId reader : std::exchange(slot.readers, {})) enqueue(reader);
}

void FlowAnalysis::pass_result(const Exit& call, const Type& result) {
  if (call.target) {
    grow(values_[program_[call.target].params[0]], result, false);
    reached_[call.target] = true;
  } else {
    grow(functions_[current_].result, result, true);
  }
}

void FlowAnalysis::visit_jump(const FlowGraph& graph, uint32_t at, const Exit& exit) {
  const uint32_t target = graph.successors[at][0];
  const bool is_header = graph.is_loop_header(target);
  bool grew = !reached_[exit.target];
  reached_[exit.target] = true;
  for (size_t i = 0; i < exit.args.size(); ++i) {
    if (has_given_up()) lose_sight_of(facts_.type_of(exit.args[i]));
    const Type given = has_given_up() ? Type::of(types::Any) : facts_.type_of(exit.args[i]);
    Slot& param = values_[program_[exit.target].params[i]];
    grew |= grow(param, given, is_header);
    // Diagnosis starts each walk, the last too, with empty parameters.
    if (is_final_ && !is_header) param.type = join(param.type, given);
  }
  if (grew && target <= at) enqueue(current_);
  if (!is_header && graph.predecessors[target].size() > 1) {
    joins_.arrive(exit, ends_[graph.blocks[graph.dominator[target]]]);
  }
}

void FlowAnalysis::visit_branch(Exit& exit) {
  const Type condition = facts_.type_of(exit.args[0]);
  const bool may_hold = !condition.within(types::False);
  const bool may_fail = condition.overlaps(types::False);
  if (may_hold) reached_[exit.target] = true;
  if (may_fail) reached_[exit.otherwise] = true;
  if (may_hold && may_fail) return;
  visit_decided_branch(exit, may_hold ? exit.target : may_fail ? exit.otherwise : BlockId());
}

void FlowAnalysis::visit_block(const FlowGraph& graph, uint32_t at) {
  const BlockId block = graph.blocks[at];
  if (!reached_[block]) return;
  const PathFacts::Mark outside = facts_.mark();
  const auto [condition, holds] = guards_[block];
  const bool is_possible = !condition || facts_.assume_condition(condition, holds);
  if (graph.is_loop_header(at)) {
    facts_.forget_contents();
    facts_.forget_variables();
  } else if (graph.predecessors[at].size() > 1) {
    joins_.enter(block);
  }
  if (visit_body(block, is_possible)) {
    Exit& exit = program_[block].exit;
    if (exit.kind == ExitKind::Return) {
      visit_return(exit.args[0]);
    } else if (exit.kind == ExitKind::Jump) {
      visit_jump(graph, at, exit);
    } else if (exit.kind == ExitKind::Branch) {
      visit_branch(exit);
    } else if (exit.is_call()) {
      visit_call(exit);
    }
    ends_[block] = facts_.mark();
    for (const uint32_t next : graph.dominated[at]) visit_block(graph, next);
  }
  facts_.forget_since(outside);
}

void FlowAnalysis::walk(FunctionId function) {
  FunctionState& state = functions_[function];
  state.is_queued = false;
  if (!is_final_) ++state.walks;
  const FunctionId outer = std::exchange(current_, function);
  const PathFacts::Mark outside = facts_.mark();
  facts_.begin_walk();
  for (size_t i = 0; i < state.captured.size(); ++i) {
    facts_.inherit(free_values_[function][i], read(state.captured[i]));
  }
  reached_[program_[function].entry] = true;
  if (state.graph) visit_block(*state.graph, 0);
  facts_.forget_since(outside);
  current_ = outer;
}

}  // namespace jird::ir
