// The part of `PathFacts` that knows what a true or a false condition proves.
#include <bit>

#include "middle/flow/path_facts.h"
#include "middle/flow/singletons.h"

namespace jird::ir {

bool PathFacts::assume_implied(ValueId condition, bool holds) {
  const auto found = implications_.find(condition);
  if (found == implications_.end() || found->second.walk != walk_) return true;
  const bool is_current = found->second.epoch == epochs.contents;
  bool is_possible = true;
  for (Fact fact : found->second.facts[holds ? 1 : 0]) {
    if (!is_current && fact.type.has_contents()) fact.type = ir::forget_contents(fact.type);
    is_possible &= assume(fact);
  }
  return is_possible;
}

bool PathFacts::assume_identity(ValueId test, ValueId left, ValueId right, bool holds) {
  const TypeBits atoms = type_of(right).atoms;
  if (holds) return assume({left, Type::of(atoms), test});
  if (!std::has_single_bit(atoms) || (atoms & kSingletons) == 0) return true;
  return assume({left, Type::of(types::Any & ~atoms), test});
}

bool PathFacts::assume_relation(ValueId test, ValueId left, Relation relation, ValueId right) {
  const Type left_type = type_of(left);
  if (!relation.equal && !relation.greater && left_type.within(types::Integer)) {
    assume_below(left, right);
  }
  return assume({left, constrain(left_type, relation, type_of(right)), test});
}

void PathFacts::assume_still_counting(ValueId test) {
  const auto found = counted_loops_.find(test);
  if (found == counted_loops_.end()) return;
  const auto [counter, start, limit] = found->second;
  const Type first = type_of(start);
  const Type last = type_of(limit);
  if (first.within(types::Integer) && last.within(types::Fixnum) &&
      first.range.high <= last.range.low) {
    assume_relation(test, counter, {.less = true, .equal = false, .greater = false}, limit);
  }
}

bool PathFacts::assume_condition(ValueId condition, bool holds) {
  condition = original(condition);
  const Type truth = Type::of(holds ? types::Any & ~types::False : types::False);
  bool is_possible = assume({condition, truth, condition});
  is_possible &= assume_implied(condition, holds);

  const Inst& inst = program_[condition];
  if (inst.op == Op::Test && inst.tested == types::False) {
    is_possible &= assume_condition(inst.args[0], !holds);
  } else if (inst.op == Op::Test) {
    const Type tested = Type::of(holds ? inst.tested : types::Any & ~inst.tested);
    is_possible &= assume({inst.args[0], tested, condition});
  } else if (inst.is_prim(PrimId::record_p)) {
    const Type instances = definitions_.instances_of(inst.args[1]);
    if (holds || instances.names_class()) {
      const Type type = holds ? instances : without(type_of(inst.args[0]), instances);
      is_possible &= assume({inst.args[0], type, condition});
    }
  } else if (inst.is_prim(PrimId::eq_p)) {
    is_possible &= assume_identity(condition, inst.args[0], inst.args[1], holds);
    is_possible &= assume_identity(condition, inst.args[1], inst.args[0], holds);
  } else if (const auto relation = inst.op == Op::Prim ? relation_of(inst.prim) : std::nullopt) {
    const Relation known = holds ? *relation : relation->negated();
    is_possible &= assume_relation(condition, inst.args[0], known, inst.args[1]);
    is_possible &= assume_relation(condition, inst.args[1], known.mirrored(), inst.args[0]);
    if (!holds) assume_still_counting(condition);
  }
  return is_possible;
}

}  // namespace jird::ir
