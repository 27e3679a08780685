// The part of `Diagnosis` that knows instructions.
#include <algorithm>

#include "frontend/types/type_table.h"
#include "middle/flow/contents.h"
#include "middle/flow/diagnosis.h"
#include "middle/flow/wording.h"
#include "middle/hierarchy.h"
#include "runtime/text/string.h"

namespace jird::ir {
namespace {

constexpr SourceError<std::string> kNoClause{
    "no-matching-clause", "no clause of this `compiler-typecase` covers the type {}"};
constexpr Warning<std::string, std::string, std::string> kAgainstAnnotation{
    "against-annotation", "`{}` is declared to be {}, but is set to {}"};

bool is_named(const Inst& inst, std::string_view name) { return prim_info(inst.prim).name == name; }

}  // namespace

Type Diagnosis::instances_of(ValueId record_type) {
  const auto variable = outline_.variables.find(record_type);
  const std::optional<TypeId> known =
      variable != outline_.variables.end() ? source_.class_in(*variable->second) : std::nullopt;
  return known ? Type::from(table_, *known) : Type::of(types::Record);
}

std::vector<Type> Diagnosis::types_of(std::span<const ValueId> values) const {
  std::vector<Type> types;
  types.reserve(values.size());
  for (const ValueId value : values) types.push_back(facts_.type_of(value));
  return types;
}

bool Diagnosis::visit_check(ValueId id, BlockId block) {
  const Inst& check = program_[id];
  const Type given = facts_.type_of(check.args[0]);
  const Type demanded = facts_.demanded_by(check);
  if (!meet(given, demanded).empty()) {
    facts_.assume_passed(id);
    return true;
  }
  const Exit& exit = program_[block].exit;
  const bool is_operator = exit.kind == ExitKind::Call && exit.args[0] == check.args[0] &&
                           id == program_[block].insts.back();
  if (check.op == Op::CheckDefined) {
    end_path();
  } else if (is_operator) {
    fail(check.origin.span, fmt::format("{} is {}, which cannot be called",
                                        name_in(check.origin, "the operator"), describe(given)));
  } else if (check.op == Op::CheckIndex && demanded.empty()) {
    fail(check.origin.span, fmt::format("{} gets something empty, so no index is in range",
                                        name_in(check.origin, "this")));
  } else {
    fail(check.origin.span,
         fmt::format("{} {}", name_in(check.origin, "this"),
                     mismatch(demanded, given, check.op == Op::CheckIndex ? " as its index" : "")));
  }
  return false;
}

bool Diagnosis::visit_question(ValueId id, const ast::Node& node) {
  const auto& [kind, types] = outline_.questions.at(&node);
  const std::vector<ValueId>& subjects = program_[id].args;
  if (kind == Question::Kind::NoMatch) {
    if (is_final_) {
      x_.diagnostics.report(kNoClause, node.span,
                            table_.print(facts_.type_of(subjects[0]).described()));
    }
    escape();
    return false;
  }
  // Nothing has checked the contents, so they are no demand on callers.
  if (kind == Question::Kind::Assumption) facts_.forget_contents();
  bool holds = true;
  for (size_t i = 0; i < subjects.size(); ++i) {
    const Type type = Type::from(table_, table_.erase(types[i]));
    holds &= kind == Question::Kind::Choice ? is_subtype(facts_.type_of(subjects[i]), type)
                                            : facts_.assume({subjects[i], type});
  }
  if (is_final_) answers_[&node] = holds;
  define(id, truth(holds, !holds));
  return holds || kind == Question::Kind::Choice;
}

// Under a test it is a contract that failed, and otherwise it is raised on purpose.
void Diagnosis::visit_violation(const Inst& inst, BlockId block) {
  const std::optional<Value> text = program_.constant_value(inst.args[0]);
  if (!guards_[block].condition || !text) {
    escape();
  } else if (is_certain_[block]) {
    const Type culprit = facts_.type_of(inst.args[1]);
    const bool is_unknown = is_subtype(Type::of(types::Any & ~types::Undefined), culprit);
    fail(inst.origin.span, string_to_utf8(*text) + (is_unknown ? ", which no value can do here"
                                                               : ", but is " + describe(culprit)));
  }
}

// Records and multiple values, of which the database knows no more than their atoms.
std::optional<Type> Diagnosis::type_of_structure(const Inst& inst, Types args) {
  if (inst.prim == PrimId::record) {
    const Type instances = instances_of(inst.args[0]);
    return instances.names_class() ? Type::from(table_, table_.exactly(instances.shape))
                                   : instances;
  }
  if (reads_slot(inst.prim)) return Type::of(types::Any);
  if (writes_slot(inst.prim)) return Type::of(types::Void);
  if (inst.prim == PrimId::values) {
    std::vector<TypeId> values;
    for (const Type& arg : args) values.push_back(arg.described());
    return Type::from(table_, table_.bounded(table_.values(values)));
  }
  if (inst.prim == PrimId::values_ref && args[1].range.low == args[1].range.high) {
    return Type::from(table_, table_.nth_value(args[0].described(), args[1].range.low));
  }
  return std::nullopt;
}

bool Diagnosis::visit_prim(ValueId id, BlockId block) {
  const Inst& inst = program_[id];
  if (const auto asked = outline_.asked.find(id); asked != outline_.asked.end()) {
    return visit_question(id, *asked->second);
  }
  if (prim_info(inst.prim).result == types::Never) {
    if (is_named(inst, "%violation")) {
      visit_violation(inst, block);
    } else {
      escape();
    }
    return false;
  }
  std::vector<Type> args = types_of(inst.args);
  if (const std::optional<Type> type = type_of_structure(inst, args)) {
    define(id, *type);
    return !type->empty();
  }

  const Entry& entry = *database_.find_entry(inst.prim);
  Call made = call_entry(entry, args);
  if (made.failure) {
    fail(inst.origin.span, name_in(inst.origin, "this") + ' ' + *made.failure);
    return false;
  }
  if (is_named(inst, "%cast")) {
    const bool may_give_false = program_.constant_value(inst.args.back()) == JIRD_FALSE;
    made.result =
        join(instances_of(inst.args[1]), Type::of(may_give_false ? types::False : types::Never));
  }
  // A primitive runs no code of the program, unless it stands for a search or for the evaluator.
  const Prim& prim = prim_info(inst.prim);
  made.changes_variables = prim.has(prim_flags::Intrinsic) || prim.has(prim_flags::Hosted);
  const Type result = complete(made, inst.args, id);
  define(id, result);
  const bool is_fresh = prim.has(prim_flags::Constructs) ||
                        (prim.has(prim_flags::Allocates) && !prim.has(prim_flags::Reads));
  if (is_fresh && !exposed_[id] && result.has_contents()) {
    for (size_t i = 0; i < args.size(); ++i) args[i] = facts_.lasting_type_of(inst.args[i]);
    values_[id].type = database_.outcome_of(entry, args, program_).result;
  }
  return !result.empty();
}

void Diagnosis::visit_assignment(ValueId id) {
  const auto found = outline_.assignments.find(id);
  if (found == outline_.assignments.end()) return;
  const Inst& inst = program_[id];
  const auto& [variable, span] = found->second;
  if (inst.op == Op::GlobalSet || owners_[inst.args[0]] != current_) {
    learn(procedures_[current_].changes_variables);
  }
  if (inst.op == Op::GlobalSet && !is_own_[inst.global]) facts_of(*variable).summary = {kAnyType};
  if (!variable->annotation) return;
  const auto [base, is_nullable] = *variable->annotation;
  const Type declared = Type::from(table_, is_nullable ? table_.maybe(base) : base);
  const Type given = facts_.type_of(inst.args.back());
  if (meet(given, declared).empty()) {
    warn(kAgainstAnnotation, span, variable->name, describe(declared), describe(given));
  }
}

bool Diagnosis::visit_inst(ValueId id, BlockId block) {
  const Inst& inst = program_[id];
  if (inst.is_check()) return visit_check(id, block);
  if (inst.op == Op::Constant) {
    const Value literal = x_.datums[inst.datum];
    define(id, Type::from(table_, type_of_literal(table_, literal, false)));
    if (!exposed_[id])
      values_[id].type = Type::from(table_, type_of_literal(table_, literal, true));
    return true;
  }
  if (inst.op == Op::GlobalRef && !is_own_[inst.global]) {
    const Type type = type_of_import(id);
    if (type.only) {
      define(id, type);
      return true;
    }
    grow(globals_[inst.global], type, false);
  }
  visit_assignment(id);
  std::optional<Type> type = transfer(id);
  if (!type) return visit_prim(id, block);
  if (inst.makes_procedure()) type->only = id;
  if (inst.op == Op::Lambda && is_final_) unreported_.push_back(inst.function);
  if (facts_.is_copy(id)) {
    values_[id].type = facts_.lasting_type_of(id);
  } else {
    define(id, *type);
  }
  if (type->empty()) end_path();
  return !type->empty();
}

}  // namespace jird::ir
