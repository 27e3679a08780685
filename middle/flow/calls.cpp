// The part of `Diagnosis` that knows calls.
#include <algorithm>
#include <map>
#include <utility>

#include "frontend/gerbil/sorting_entry.h"
#include "frontend/types/type_table.h"
#include "middle/flow/diagnosis.h"
#include "middle/flow/keyword_calls.h"
#include "middle/flow/wording.h"

namespace jird::ir {
namespace {

// How many walks may pause for that of an inner function.
constexpr uint32_t kMaxNesting = 64;

// A demand that is empty is not known yet.
std::optional<std::string> find_mismatch(std::span<const Type> demands,
                                         std::span<const Type> args) {
  for (size_t i = 0; i < demands.size(); ++i) {
    if (demands[i].empty() || !meet(args[i], demands[i]).empty()) continue;
    return ir::mismatch(demands[i], args[i],
                        args.size() > 1 ? fmt::format(" as argument {}", i + 1) : "");
  }
  return std::nullopt;
}

std::vector<Arity> arities_of(const Program& program, const Inst& procedure) {
  std::vector<Arity> arities;
  const auto add = [&](FunctionId function) {
    if (function)
      arities.push_back({required_count(program, function), program[function].has_rest});
  };
  add(procedure.function);
  for (const ValueId clause : procedure.args) add(program[clause].function);
  return arities;
}

// An arrow cannot say that a keyword is required, or that any will do; the definition does.
std::optional<KeywordDemands> keyword_demands_of(const Program& program,
                                                 const ast::Variable& variable,
                                                 const ArrowType& arrow) {
  TypeTable& table = program.datums.types();
  const bool sorts = !arrow.keys.empty() || !arrow.optional.empty();
  const bool has_keywords =
      std::ranges::any_of(facts_of(variable).signatures, &ast::Signature::takes_keywords);
  const auto entry = has_keywords ? sorting_entry_of(variable) : std::nullopt;
  const std::optional<ArrowType> body =
      entry && entry->body->module != nullptr
          ? table.as_arrow(facts_of(*entry->body).summary.type.value_or(kAnyType))
          : std::nullopt;
  if (!entry || !body)
    return sorts ? std::optional(KeywordDemands::of(table, arrow)) : std::nullopt;
  std::vector<Type> by_slot;
  by_slot.reserve(body->required.size());
  for (const TypeId type : body->required) by_slot.push_back(Type::from(table, type));
  return KeywordDemands::of(program, ArgumentLayout(program.datums[entry->layout]), by_slot);
}

// The types of the values, for each count that there may be. Nothing if any count may be.
std::optional<std::map<size_t, std::vector<Type>>> spread(TypeTable& table, const Type& type) {
  std::map<size_t, std::vector<Type>> by_count;
  const Type single = without(type, Type::of(types::Values));
  if (!single.empty()) by_count[1] = {single};
  if (!type.overlaps(types::Values)) return by_count;
  for (const TypeId member : table.members(meet(type, Type::of(types::Values)).described())) {
    if (table.kind(member) != TypeKind::Values) return std::nullopt;
    const std::vector<TypeId>& parts = table.node(member).children;
    std::vector<Type>& known = by_count.try_emplace(parts.size(), parts.size()).first->second;
    for (size_t i = 0; i < parts.size(); ++i)
      known[i] = join(known[i], Type::from(table, parts[i]));
  }
  return by_count;
}

}  // namespace

// Walks an inner function at once, or the outer one would be walked again after each of its loops.
void Diagnosis::settle_first(FunctionId function) {
  if (is_final_ || nesting_ == kMaxNesting || ranks_[function] >= ranks_[current_]) return;
  ++nesting_;
  while (functions_[function].is_queued) walk(function);
  --nesting_;
}

Diagnosis::Call Diagnosis::call_function(FunctionId function, Types args) {
  Procedure& callee = procedures_[function];
  const size_t required = required_count(program_, function);
  if (callee.is_binding_form) {
    for (size_t i = 0; i < required; ++i) grow(callee.given[i], args[i], true);
    reach_function(function);
  }
  settle_first(function);
  // A recursion need not end, and then what its other paths demand is never missed.
  if (ranks_[function] >= ranks_[current_]) meet_demands();
  if (has_given_up()) return {{Type::of(types::Any)}};

  Call made{{.result = read(functions_[function].result),
             .is_clean = !callee.changes_contents,
             .may_escape = callee.may_escape},
            callee.changes_variables};
  for (size_t i = 0; i < required; ++i) made.proven.push_back(callee.demands[i].type);
  if (!callee.is_binding_form) made.failure = find_mismatch(made.proven, args);
  if (required == 1 && !program_[function].has_rest) {
    made.if_true = {callee.if_true.type};
    made.if_false = {callee.if_false.type};
  }
  return made;
}

Diagnosis::Call Diagnosis::call_known(const Inst& procedure, Types args) {
  const auto primitive = outline_.primitives.find(procedure.function);
  if (primitive != outline_.primitives.end()) {
    return call_entry(*database_.find_entry(primitive->second), args);
  }
  const ValueId clause = clause_for(program_, procedure, args.size());
  if (const auto body =
          clause ? keyword_body_of(program_, program_[clause].function) : std::nullopt) {
    const std::vector<Type> slots(required_count(program_, body->function), Type::of(types::Any));
    Call made = call_function(body->function, slots);
    if (made.proven.size() == slots.size()) {
      made.failure = KeywordDemands::of(program_, body->layout, made.proven)
                         .match(program_, args, made.proven);
    }
    made.if_true = made.if_false = {};
    return made;
  }
  if (clause) return call_function(program_[clause].function, args);
  return {{.failure = wrong_count(arities_of(program_, procedure), args.size())}};
}

Diagnosis::Call Diagnosis::call_entry(const Entry& entry, Types args) {
  Call made{database_.outcome_of(entry, args, program_)};
  made.changes_variables = !made.is_clean && made.may_escape;
  if (!made.is_clean && made.result.has_contents()) made.result = forget_contents(made.result);
  if (made.failure || !made.invokes) return made;
  Invocation& inner = *made.invokes;
  inner.later.insert(inner.later.begin(), inner.args);
  for (const std::vector<Type>& given : inner.later) {
    const Call next = call(args[inner.procedure], given);
    if (next.failure) return {{.failure = "calls a procedure that " + *next.failure}};
    if (inner.gives_result) made.result = next.result;
    if (!next.is_clean || next.may_escape) break;
  }
  return made;
}

Diagnosis::Call Diagnosis::call_import(const ast::Variable& variable, Types args) {
  if (const Entry* entry = database_.find_entry(variable)) return call_entry(*entry, args);
  const ast::Summary& summary = facts_of(variable).summary;
  std::vector<Arity> arities;
  for (const TypeId arm : table_.arms(summary.type.value_or(kAnyType))) {
    const std::optional<ArrowType> arrow = table_.as_arrow(arm);
    if (!arrow) return {{Type::of(types::Any)}};
    arities.push_back({arrow->required.size(), arrow->rest.has_value()});
    const std::optional<KeywordDemands> sorted = keyword_demands_of(program_, variable, *arrow);
    if (!sorted && !arrow->takes(args.size())) continue;

    Call made{{.result = Type::from(table_, arrow->result),
               .is_clean = summary.is_clean,
               .may_escape = summary.may_escape},
              !summary.is_clean};
    if (sorted) {
      made.failure = sorted->match(program_, args, made.proven);
      return made;
    }
    for (const TypeId param : arrow->required) made.proven.push_back(Type::from(table_, param));
    made.failure = find_mismatch(made.proven, args);
    if (summary.if_true) made.if_true = {Type::from(table_, *summary.if_true)};
    if (summary.if_false) made.if_false = {Type::from(table_, *summary.if_false)};
    return made;
  }
  return {{.failure = wrong_count(arities, args.size())}};
}

Diagnosis::Call Diagnosis::call(const Type& callee, Types args) {
  if (const ast::Variable* variable = imported_by(callee.only)) return call_import(*variable, args);
  if (callee.only && program_[callee.only].makes_procedure()) {
    return call_known(program_[callee.only], args);
  }
  return {{Type::of(types::Any)}};
}

Diagnosis::Call Diagnosis::call_with_values(const Type& consumer, const Type& values) {
  const FunctionId function = consumer.only ? program_[consumer.only].function : FunctionId();
  const bool is_binding_form = function && procedures_[function].is_binding_form;
  auto by_count = spread(table_, values);
  if (by_count && function) {
    const size_t first_count = by_count->begin()->first;
    std::erase_if(*by_count, [&](const auto& entry) {
      return !clause_for(program_, program_[consumer.only], entry.first);
    });
    if (by_count->empty()) {
      const std::vector<Arity> arities = arities_of(program_, program_[consumer.only]);
      return {{.failure = wrong_count(arities, first_count, "value")}};
    }
  }
  if (by_count && by_count->size() == 1) return call(consumer, by_count->begin()->second);
  if (!is_binding_form) return {{Type::of(types::Any)}};
  return call_function(function,
                       std::vector(required_count(program_, function), Type::of(types::Any)));
}

bool Diagnosis::assume_free_demands(FunctionId function) {
  const std::vector<ValueId>& free = free_values_[function];
  const size_t first = program_.params(function).size();
  for (size_t i = 0; i < free.size() && !has_given_up(); ++i) {
    // What a sibling captures may be out of this function's sight.
    const bool is_in_sight =
        owners_[free[i]] == current_ || std::ranges::binary_search(free_values_[current_], free[i]);
    if (is_in_sight && !facts_.assume({free[i], procedures_[function].demands[first + i].type})) {
      return false;
    }
  }
  return true;
}

Type Diagnosis::complete(const Call& call, std::span<const ValueId> args, ValueId result) {
  for (size_t i = 0; i < std::min(call.proven.size(), args.size()); ++i) {
    if (!facts_.assume({args[i], call.proven[i]})) {
      end_path();
      return {};
    }
  }
  if (call.may_escape) escape();
  if (!call.is_clean) {
    facts_.forget_contents();
    learn(procedures_[current_].changes_contents);
  }
  if (call.changes_variables) {
    facts_.forget_variables();
    learn(procedures_[current_].changes_variables);
  }

  Type type = call.result;
  const auto facts_if = [&](const std::vector<Type>& proven, TypeBits otherwise) {
    Facts facts;
    for (size_t i = 0; i < std::min(proven.size(), args.size()); ++i) {
      if (meet(facts_.type_of(args[i]), proven[i]).empty()) type = meet(type, Type::of(otherwise));
      facts.push_back({args[i], proven[i]});
    }
    return facts;
  };
  if (result) {
    facts_.imply(result, facts_if(call.if_true, types::False),
                 facts_if(call.if_false, types::Any & ~types::False));
  }
  if (type.empty()) end_path();
  return type;
}

void Diagnosis::visit_call(Exit& exit) {
  const std::vector<Type> types = types_of(exit.args);
  std::span<const ValueId> args = exit.args;
  std::string subject = name_in(exit.origin, "this procedure");
  const bool takes_values =
      exit.kind == ExitKind::CallControl && exit.control == PrimId::apply_values;
  FunctionId closure;
  Call made;
  if (takes_values) {
    made = call_with_values(types[0], types[1]);
    closure = program_[args[0]].function;
    subject = exit.origin.who ? "the consumer of " + subject : "this binding";
    args = {};
  } else if (exit.kind == ExitKind::CallControl) {
    made = call_entry(*database_.find_entry(exit.control), types);
    const FunctionId applied =
        exit.control == PrimId::apply ? program_[args[0]].function : FunctionId();
    if (applied && !made.invokes) made.result = read_input(functions_[applied].result);
  } else {
    made = call(types[0], Types(types).subspan(1));
    closure = program_[args[0]].function;
    args = args.subspan(1);
  }
  if (made.failure) {
    fail(exit.origin.span, subject + ' ' + *made.failure);
    return;
  }
  const bool was_called = closure && (!takes_values || procedures_[closure].is_binding_form);
  if (was_called && !assume_free_demands(closure)) {
    end_path();
    return;
  }
  const ValueId result = exit.target ? program_[exit.target].params[0] : ValueId();
  const Type type = complete(made, args, result);
  if (result && !type.empty()) {
    values_[result].type = type;
    reached_[exit.target] = true;
  }
}

}  // namespace jird::ir
