#include "middle/flow/path_facts.h"

#include <algorithm>

namespace jird::ir {
namespace {

// So that a join costs the same however deep the code before it nests.
constexpr size_t kMaxJoinedFacts = 64;

}  // namespace

PathFacts::PathFacts(const Program& program, Definitions& definitions)
    : program_(program),
      definitions_(definitions),
      entries_(program.insts.size()),
      holdings_(program.insts.size() + program.globals.size()) {}

void PathFacts::begin_walk() {
  walk_ = ++clock_;
  epochs = {.contents = walk_, .variables = walk_};
}

const PathFacts::Entry* PathFacts::find(ValueId value) const {
  return value.index < entries_.size() && entries_[value].walk == walk_ ? &entries_[value]
                                                                        : nullptr;
}

ValueId PathFacts::original(ValueId value) const {
  const Entry* entry = find(value);
  return entry != nullptr && entry->same ? entry->same : value;
}

Type PathFacts::type_of(ValueId value) const {
  value = original(value);
  if (program_[value].floats) return definitions_.floating_type(program_, value);
  if (value.index >= entries_.size()) return Type::of(program_[value].type);
  const Entry* entry = find(value);
  if (entry == nullptr) return definitions_.defined_type(value);
  return entry->epoch == epochs.contents || !entry->type.has_contents() ? entry->type
                                                                        : lasting_type_of(value);
}

Type PathFacts::lasting_type_of(ValueId value) const {
  value = original(value);
  const Entry* entry = find(value);
  if (entry == nullptr || !entry->type.has_contents()) return type_of(value);
  return meet(ir::forget_contents(entry->type), definitions_.defined_type(value));
}

ValueId PathFacts::cause_of(ValueId value) const {
  const Entry* entry = find(original(value));
  return entry != nullptr ? entry->cause : ValueId();
}

Type PathFacts::demanded_by(const Inst& check) const {
  switch (check.op) {
    case Op::CheckType:
      return Type::of(check.tested);
    case Op::CheckRecord:
      return definitions_.instances_of(check.args[1]);
    case Op::CheckDefined:
      return Type::of(types::Any & ~types::Undefined);
    default:
      return restrict_range(Type::of(types::Length), {0, type_of(check.args[1]).range.high - 1});
  }
}

bool PathFacts::always_passes(const Inst& check) const {
  const Type type = type_of(check.args[0]);
  if (check.op == Op::CheckIndex) {
    const bool is_below = bounds_.contains(bound(check.args[0], check.args[1])) ||
                          type.range.high < type_of(check.args[1]).range.low;
    return is_below && is_subtype(type, Type::of(types::Natural));
  }
  const Type demanded = demanded_by(check);
  return is_subtype(type, demanded) && (check.op != Op::CheckRecord || demanded.names_class());
}

void PathFacts::define(ValueId value, const Type& type) {
  entries_[value] = {.type = type, .walk = walk_, .epoch = epochs.contents};
}

void PathFacts::inherit(ValueId value, const Type& type) {
  // The walk of the outer function may only have paused.
  trail_.emplace_back(value, entries_[value]);
  define(value, type);
}

bool PathFacts::assume(const Fact& fact) {
  const ValueId value = original(fact.value);
  const Type known = type_of(value);
  const Type type = meet(known, fact.type);
  if (type != known && !program_[value].floats && value.index < entries_.size()) {
    trail_.emplace_back(value, entries_[value]);
    entries_[value] = {
        type, {}, fact.cause, walk_, epochs.contents, static_cast<uint32_t>(trail_.size())};
  }
  return !type.empty();
}

void PathFacts::assume_passed(ValueId check) {
  const Inst& inst = program_[check];
  assume({inst.args[0], demanded_by(inst), check});
  if (inst.op == Op::CheckIndex) assume_below(inst.args[0], inst.args[1]);
}

PathFacts::Bound PathFacts::bound(ValueId index, ValueId length) const {
  return {original(index), original(measured(program_, original(length)))};
}

void PathFacts::assume_below(ValueId index, ValueId length) {
  if (bounds_.insert(bound(index, length)).second) bound_trail_.push_back(bound(index, length));
}

void PathFacts::imply(ValueId condition, Facts if_true, Facts if_false) {
  if (if_true.empty() && if_false.empty()) return;
  implications_[condition] = {walk_, epochs.contents, {std::move(if_false), std::move(if_true)}};
}

size_t PathFacts::variable_of(const Inst& access) const {
  return access.op == Op::Prim ? access.args[0].index : entries_.size() + access.global.index;
}

void PathFacts::hold(size_t variable, ValueId value) {
  holding_trail_.emplace_back(variable, holdings_[variable]);
  holdings_[variable] = {value, epochs.variables};
}

void PathFacts::store(const Inst& access, ValueId value) {
  hold(variable_of(access), original(value));
  epochs.last_assignment = ++clock_;
}

ValueId PathFacts::load(ValueId id) {
  const size_t variable = variable_of(program_[id]);
  const Holding holding = holdings_[variable];
  if (holding.epoch != epochs.variables) {
    hold(variable, id);
    return {};
  }
  entries_[id] = {.same = holding.value, .walk = walk_};
  return holding.value;
}

PathFacts::Mark PathFacts::mark() const {
  return {trail_.size(), bound_trail_.size(), holding_trail_.size(), walk_, epochs};
}

void PathFacts::forget_since(const Mark& mark) {
  for (; trail_.size() > mark.types; trail_.pop_back()) {
    entries_[trail_.back().first] = trail_.back().second;
  }
  for (; bound_trail_.size() > mark.bounds; bound_trail_.pop_back()) {
    bounds_.erase(bound_trail_.back());
  }
  for (; holding_trail_.size() > mark.holdings; holding_trail_.pop_back()) {
    holdings_[holding_trail_.back().first] = holding_trail_.back().second;
  }
  walk_ = mark.walk;
  epochs = mark.epochs;
}

Facts PathFacts::learned_since(const Mark& mark) const {
  Facts facts;
  for (size_t i = mark.types; i < std::min(trail_.size(), mark.types + kMaxJoinedFacts); ++i) {
    const auto& [value, earlier] = trail_[i];
    const bool is_first = earlier.walk != walk_ || earlier.depth <= mark.types;
    if (is_first) facts.push_back({value, type_of(value), entries_[value].cause});
  }
  return facts;
}

bool PathFacts::has_learned_since(const Mark& mark, ValueId value) const {
  const Entry* entry = find(value);
  return entry != nullptr && entry->depth > mark.types;
}

}  // namespace jird::ir
