#include "middle/passes/path_facts.h"

namespace jird::ir {

Type PathFacts::type_of(ValueId value) const {
  if (program_[value].floats) return Type::of_floating(program_, value);
  if (is_new(value)) return Type::of(program_[value].type);
  const std::optional<Type>& narrowed = narrowed_[value];
  return narrowed ? *narrowed : defined_type_(value);
}

Type PathFacts::demanded_by(const Inst& check) const {
  switch (check.op) {
    case Op::CheckType:
      return Type::of(check.tested);
    case Op::CheckRecord:
      return Type::of_records(program_, check.args[1]);
    case Op::CheckDefined:
      return Type::of(types::Any & ~types::Undefined);
    default:
      return restrict_range(Type::of(types::Length), {0, type_of(check.args[1]).range.high - 1});
  }
}

bool PathFacts::always_passes(const Inst& check) const {
  const Type type = type_of(check.args[0]);
  if (check.op == Op::CheckIndex) {
    const bool is_below = bounds_.contains({check.args[0], measured(program_, check.args[1])}) ||
                          type.range.high < type_of(check.args[1]).range.low;
    return is_below && is_subtype(type, Type::of(types::Natural));
  }
  const Type demanded = demanded_by(check);
  return is_subtype(type, demanded) && (check.op != Op::CheckRecord || demanded.record != 0);
}

void PathFacts::narrow(ValueId value, const Type& type) {
  if (program_[value].floats || is_new(value)) return;
  trail_.emplace_back(value, narrowed_[value]);
  narrowed_[value] = type;
}

void PathFacts::assume_passed(const Inst& check) {
  assume(check.args[0], demanded_by(check));
  if (check.op == Op::CheckIndex) assume_below(check.args[0], check.args[1]);
}

void PathFacts::assume_below(ValueId index, ValueId length) {
  if (bounds_.emplace(index, measured(program_, length)).second)
    bound_trail_.emplace_back(index, measured(program_, length));
}

void PathFacts::assume_relation(ValueId left, Relation relation, ValueId right) {
  const Type left_type = type_of(left);
  const Type right_type = type_of(right);
  narrow(left, constrain(left_type, relation, right_type));
  if (!relation.equal && !relation.greater && left_type.within(types::Integer))
    assume_below(left, right);
}

void PathFacts::assume_still_counting(ValueId test) {
  const auto found = counted_loops_.find(test);
  if (found == counted_loops_.end()) return;
  const auto [counter, start, limit] = found->second;
  const Type first = type_of(start);
  const Type last = type_of(limit);
  if (first.within(types::Integer) && last.within(types::Fixnum) &&
      first.range.high <= last.range.low) {
    assume_relation(counter, {.less = true, .equal = false, .greater = false}, limit);
  }
}

void PathFacts::assume_condition(ValueId condition, bool holds) {
  assume(condition, Type::of(holds ? types::Any & ~types::False : types::False));
  const Inst& inst = program_[condition];
  if (inst.op == Op::Test) {
    assume(inst.args[0], Type::of(holds ? inst.tested : types::Any & ~inst.tested));
  } else if (inst.is_prim(PrimId::record_p)) {
    if (holds) assume(inst.args[0], Type::of_records(program_, inst.args[1]));
  } else if (inst.is_prim(PrimId::eq_p) && holds) {
    assume(inst.args[0], Type::of(type_of(inst.args[1]).atoms));
  } else if (const auto relation = inst.op == Op::Prim ? relation_of(inst.prim) : std::nullopt) {
    const Relation known = holds ? *relation : relation->negated();
    assume_relation(inst.args[0], known, inst.args[1]);
    assume_relation(inst.args[1], known.mirrored(), inst.args[0]);
    if (!holds) assume_still_counting(condition);
  }
}

void PathFacts::forget_since(Mark mark) {
  for (; trail_.size() > mark.types; trail_.pop_back()) {
    narrowed_[trail_.back().first] = trail_.back().second;
  }
  for (; bound_trail_.size() > mark.bounds; bound_trail_.pop_back())
    bounds_.erase(bound_trail_.back());
}

}  // namespace jird::ir
