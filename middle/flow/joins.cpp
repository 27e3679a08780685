#include "middle/flow/joins.h"

#include <utility>

namespace jird::ir {

void Joins::study(const FlowGraph& graph, bool tests_result) {
  for (uint32_t at = graph.size(); at-- > 0;) {
    const Block& block = program_[graph.blocks[at]];
    const Exit& exit = block.exit;
    const bool passes_on = exit.kind == ExitKind::Jump && exit.args.size() == 1 &&
                           is_tested_[program_[exit.target].params[0]];
    if (passes_on || exit.kind == ExitKind::Branch ||
        (tests_result && exit.kind == ExitKind::Return)) {
      is_tested_[exit.args[0]] = true;
    }
    for (const ValueId id : block.insts) {
      const Inst& inst = program_[id];
      if (inst.op == Op::Test && inst.tested == types::False) is_tested_[inst.args[0]] = true;
    }
  }
}

void Joins::merge(Common& common, const PathFacts::Mark& fork) const {
  if (!common) {
    common = facts_.learned_since(fork);
    return;
  }
  std::erase_if(*common,
                [&](const Fact& fact) { return !facts_.has_learned_since(fork, fact.value); });
  for (Fact& fact : *common) fact.type = join(fact.type, facts_.type_of(fact.value));
}

void Joins::merge_if(Common& common, const PathFacts::Mark& fork, ValueId condition, bool holds) {
  const PathFacts::Mark before = facts_.mark();
  if (facts_.assume_condition(condition, holds)) merge(common, fork);
  facts_.forget_since(before);
}

void Joins::arrive(const Exit& jump, const PathFacts::Mark& fork) {
  Arrivals& arrivals = arrivals_[jump.target];
  const Epochs& now = facts_.epochs;
  arrivals.changes_contents |= now.contents != fork.epochs.contents;
  arrivals.changes_variables |=
      now.variables != fork.epochs.variables || now.last_assignment != fork.epochs.last_assignment;
  arrivals.has_escaped &= now.has_escaped;
  merge(arrivals.always, fork);
  if (jump.args.size() == 1 && is_tested_[program_[jump.target].params[0]]) {
    merge_if(arrivals.if_true, fork, jump.args[0], true);
    merge_if(arrivals.if_false, fork, jump.args[0], false);
  }
}

void Joins::enter(BlockId block) {
  auto found = arrivals_.extract(block);
  if (!found) return;
  Arrivals& arrivals = found.mapped();
  if (arrivals.changes_contents) facts_.forget_contents();
  if (arrivals.changes_variables) facts_.forget_variables();
  facts_.epochs.has_escaped = arrivals.has_escaped;
  for (const Fact& fact : arrivals.always.value_or(Facts())) facts_.assume(fact);
  if (arrivals.if_true || arrivals.if_false) {
    facts_.imply(program_[block].params[0], std::move(arrivals.if_true).value_or(Facts()),
                 std::move(arrivals.if_false).value_or(Facts()));
  }
}

}  // namespace jird::ir
