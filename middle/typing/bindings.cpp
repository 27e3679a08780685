// Local variables and bodies.
#include <unordered_map>
#include <utility>
#include <vector>

#include "frontend/ast_queries.h"
#include "frontend/types/type_store.h"
#include "middle/typing/typer.h"

namespace jird::typing {
namespace {

constexpr SourceError<std::string> kNeverUsed{"linear-unused", "`{}` is linear, but is not used"};
constexpr SourceError<std::string> kDropped{"linear-dropped",
                                            "this result of type {} may not be dropped"};

void add_references(const ast::Node& node, std::vector<const ast::Variable*>& variables) {
  if (const ast::Variable* variable = ast::variable_in(node)) variables.push_back(variable);
  ast::for_each_part(node, [&](const ast::Node& part) { add_references(part, variables); });
}

}  // namespace

void Typer::bind(const Variable* variable, TypeId type) {
  const bool is_graded = (table_.store().facts(type).may & kGradedAtom) != 0;
  if (variable->assigned && is_graded) report_mismatch(variable->span, type, unknown_, nullptr);
  types_[variable] = variable->assigned ? unknown_ : type;
  facts_.narrowed.erase(variable);
  facts_.used.erase(variable);
  if (is_linear(types_[variable])) linear_.insert(variable);
}

void Typer::require_use(const Variable* variable, TypeId result) {
  if (linear_.erase(variable) != 0 && result != kNeverType && !facts_.used.contains(variable)) {
    report(kNeverUsed, variable->span, variable->name);
  }
  facts_.narrowed.erase(variable);
}

TypeId Typer::check_with(const Variables& variables, TypeList types, Node& body, const Want& want) {
  for (size_t i = 0; i < variables.size(); ++i) bind(variables[i], types[i]);
  const TypeId result = check(body, want);
  for (const Variable* variable : variables) require_use(variable, result);
  return result;
}

// A procedure that is used before its definition ends has `?` for its parameters and its result.
void Typer::declare_recursive(const ast::Scope& scope) {
  std::unordered_map<const Variable*, size_t> positions;
  for (size_t i = 0; i < scope.bindings.size(); ++i) {
    const ast::Binding& binding = scope.bindings[i];
    if (binding.variable == nullptr) continue;
    positions.emplace(binding.variable, i);
    types_.erase(binding.variable);
  }
  const auto* start = std::get_if<ast::Call>(&scope.body->form);
  const bool is_loop = scope.bindings.size() == 1 && start != nullptr &&
                       subject_of(*start->callee) == scope.bindings[0].variable;
  const auto declare = [&](const ast::Binding& binding) {
    if (binding.variable == nullptr || binding.variable->sig || is_part(binding) ||
        types_.contains(binding.variable) || !is_procedure(*binding.value)) {
      return;
    }
    recursive_.insert(binding.variable);
    bind(binding.variable,
         recursive_type(*binding.value, is_loop ? effects_ : bounds_.new_variable()));
  };
  for (size_t i = 0; i < scope.bindings.size(); ++i) {
    std::vector<const Variable*> used;
    add_references(*scope.bindings[i].value, used);
    for (const Variable* variable : used) {
      const auto found = positions.find(variable);
      if (found == positions.end() || found->second < i) continue;
      declare(scope.bindings[found->second]);
      declare(scope.bindings[i]);
    }
  }
}

// Returns `never` if the value does not return.
TypeId Typer::check_binding(const ast::Binding& binding) {
  Variable* variable = binding.variable;
  Node& value = *binding.value;
  if (variable == nullptr) {
    const TypeId type = infer(value);
    if (is_linear(type)) report(kDropped, value.span, show(type));
    return type;
  }
  if (is_part(binding)) return kAnyType;
  if (variable->sig) {
    // What a declaration defines is right as it is made.
    if (!x_.state<Registry>().hoisted.contains(variable)) check_definition(*variable, value);
    if (!variable->assigned) bind(variable, *variable->sig);
    return kAnyType;
  }
  if (recursive_.contains(variable) || variable->assigned) {
    return check(value, {.type = variable->assigned ? unknown_ : types_.at(variable)});
  }
  if (const std::optional<TypeId> type = library_.class_procedure(*variable)) return *type;
  const Variable* original = subject_of(value);
  if (original != nullptr && library_.builtin(value) == nullptr) {
    const TypeId type = type_of(original);
    if (!is_linear(type) && !takes_dictionaries(table_, type) && types_.contains(original)) {
      aliases_[variable] = original;
      if (conditions_.contains(original)) conditions_[variable] = conditions_[original];
      return kAnyType;
    }
  }
  if (is_value(value)) {
    bind(variable, infer_definition(value));
    return kAnyType;
  }
  Outcomes outcomes;
  const TypeId type = check(value, {.outcomes = &outcomes});
  bind(variable, type);
  conditions_[variable] = std::move(outcomes);
  return type;
}

TypeId Typer::check_scope(const ast::Scope& scope, const Want& want) {
  for (const ast::Binding& binding : scope.bindings) {
    if (binding.variable != nullptr) library_.definitions[binding.variable] = binding.value;
  }
  if (scope.recursive) declare_recursive(scope);
  bool returns = true;
  for (const ast::Binding& binding : scope.bindings)
    returns &= check_binding(binding) != kNeverType;
  TypeId result = check(*scope.body, returns ? want : Want{want.type, want.origin, want.is_tail});
  if (!returns) result = kNeverType;
  for (const ast::Binding& binding : scope.bindings) require_use(binding.variable, result);
  return result;
}

}  // namespace jird::typing
