#include "frontend/typed/written_types.h"

#include <algorithm>
#include <utility>

#include "frontend/classes/annotation.h"
#include "frontend/gerbil/forms.h"
#include "frontend/typed/record_names.h"
#include "runtime/ranges.h"

namespace jird {
namespace {

using ast::Variable;
using Sort = Declaration::Sort;

constexpr SourceError<std::string, std::string_view> kNotDeclared{"undeclared-name",
                                                                  "`{}` is not {}"};

// Null for a primitive.
Variable* named_variable(Expander& x, Syntax* name) {
  const Meaning meaning = x.look_up(name).meaning;
  auto* const* variable = std::get_if<Variable*>(&meaning);
  return variable != nullptr ? *variable : nullptr;
}

std::optional<TypeId> scoped_variable(Expander& x, const Name* name) {
  for (; name != nullptr; name = name->mark != nullptr ? name->unmarked : nullptr) {
    for (const auto& [bound, variable] : reversed(x.state<Registry>().in_scope)) {
      if (bound == name) return variable;
    }
  }
  return std::nullopt;
}

std::optional<TypeId> named_type(Expander& x, Syntax* name) {
  if (const std::optional<TypeId> variable = scoped_variable(x, name->name())) return variable;
  TypeTable& table = x.datums.types();
  const Variable* variable = named_variable(x, name);
  if (const std::optional<Declaration> declared = declaration_of(table, variable)) {
    if (declared->sort == Sort::Data) return declared->type;
    if (declared->sort != Sort::Alias) return std::nullopt;
    if (!complete_declaration(x, *variable)) {
      throw TypeFault{fmt::format("`{}` is defined in terms of itself; use `mu` or `define-data`",
                                  variable->name)};
    }
    return declaration_of(table, variable).value().type;
  }
  const Meaning meaning = x.look_up(name).meaning;
  const bool is_macro = std::holds_alternative<const Macro*>(meaning);
  if (is_macro ? x.store.is_spelled(name, "Maybe") : record_type_named(x, meaning) == nullptr) {
    return std::nullopt;
  }
  return static_type(x, resolve_type(x, name));
}

// What the types of a declaration's members say about its parameters.
void add_kinds(TypeTable& table, const Variable* owner, TypeId member, Kinds& kinds) {
  if (table.kind(member) != TypeKind::Forall) return;
  const TypeId body = table.open(member, table.variables_for(member));
  for_each_node(table, body, [&](TypeId, const TypeNode& node) {
    if (node.kind != TypeKind::Named || node.binding != owner) return;
    for (size_t i = 0; i < std::min(kinds.size(), node.children.size()); ++i) {
      if (!kinds[i].empty() || table.kind(node.children[i]) != TypeKind::Variable) continue;
      kinds[i] = kinds_in(table, body, {&node.children[i], 1})[0];
    }
  });
}

std::optional<Kinds> parameter_kinds(Expander& x, Variable* variable, std::string_view role) {
  TypeTable& table = x.datums.types();
  const Sort sort = role == kEffectRole      ? Sort::Effect
                    : role == kTypeClassRole ? Sort::TypeClass
                    : role == kDataRole      ? Sort::Data
                                             : Sort::Capability;
  const std::optional<Declaration> declared = declaration_of(table, variable);
  if (!declared || declared->sort != sort) return std::nullopt;
  // An alias may be under way that this declaration uses.
  if (x.state<Registry>().completing == 0) complete_declaration(x, *variable);
  Kinds kinds(parameters_of(table, declared->type).size());
  if (kinds.empty()) return kinds;
  const Variables members = declaration_of(table, variable).value().members;
  for (const Variable* member : members) {
    if (member->sig) add_kinds(table, variable, *member->sig, kinds);
  }
  return kinds;
}

}  // namespace

TypeId expand_type(Expander& x, Syntax* syntax, TypeScope options) {
  use_registry(x);
  options.type = [&](Syntax* name) { return named_type(x, name); };
  options.binding = [&](Syntax* name) {
    const bool is_bound = !std::holds_alternative<Unbound>(x.look_up(name).meaning);
    return is_bound ? std::optional(named_variable(x, name)) : std::nullopt;
  };
  options.kinds = [&](Variable* variable, std::string_view role) {
    return parameter_kinds(x, variable, role);
  };
  std::optional<TypeId> type;
  postponing_errors(x, [&] { type = parse_type(syntax, x.datums, x.diagnostics, options); });
  return type.value_or(x.datums.types().unknown());
}

TypeId expand_type_function(Expander& x, SyntaxList parameters, Syntax* body) {
  if (!parameters.empty()) {
    const std::vector items{list_at(x, body, parameters), body};
    body = type_form(x, body, "lambda", items);
  }
  return expand_type(x, body, {.allows_function = true});
}

TypeId apply_type_function(TypeTable& table, TypeId function, TypeList arguments) {
  const bool is_applied = !arguments.empty() && table.kind(function) == TypeKind::Lambda;
  return is_applied ? table.open(function, arguments) : function;
}

TypeId DeclaredHead::type(TypeTable& table, Variable* binding, uint32_t number) const {
  std::vector<TypeId> variables(parameters.size());
  for (TypeId& variable : variables) variable = table.new_variable("a");
  const TypeId named = table.intern({TypeKind::Named, variables, binding->name, binding, number});
  return variables.empty() ? named : table.bind(TypeKind::Lambda, variables, named);
}

DeclaredHead parse_head(Expander& x, Syntax* head) {
  if (!head->is_pair()) return {x.parse_identifier(head)};
  const std::vector<Syntax*> items = x.parse_list(head, "a head (Name parameter ...)", 1);
  for (Syntax* item : items) x.parse_identifier(item);
  return {items[0], {items.begin() + 1, items.end()}};
}

std::vector<TypeId> parameters_of(TypeTable& table, TypeId function) {
  return table.kind(function) == TypeKind::Lambda ? table.variables_for(function)
                                                  : std::vector<TypeId>{};
}

TypeId expand_member_type(Expander& x, const DeclaredHead& head, Syntax* written,
                          std::vector<TypeId>& variables) {
  TypeTable& table = x.datums.types();
  const TypeId type =
      apply_type_function(table, expand_type_function(x, head.parameters, written), variables);
  if (table.kind(type) == TypeKind::Unknown) throw FormRejected{};
  if (table.kind(type) != TypeKind::Forall) return type;
  const std::vector<TypeId> own = table.variables_for(type);
  variables.insert(variables.end(), own.begin(), own.end());
  return table.open(type, own);
}

Syntax* pinned_here(Expander& x, Syntax* syntax) {
  return x.store.wrap(syntax, x.store.new_mark(x.environment.here(), syntax, false));
}

Syntax* type_form(Expander& x, Syntax* model, std::string_view word, SyntaxList items) {
  const Source source = Source::of(model);
  return x.store.pair(x.store.identifier(x.store.name(word), source), list_at(x, model, items),
                      source);
}

Variable* resolve_declared(Expander& x, Syntax* id, Sort sort, std::string_view role) {
  Variable* variable = named_variable(x, x.parse_identifier(id));
  const std::optional<Declaration> declared = declaration_of(x.datums.types(), variable);
  if (!declared || declared->sort != sort) {
    x.diagnostics.report(kNotDeclared, id->span(), x.spelling(id), role);
    throw FormRejected{};
  }
  return variable;
}

TypeVariableScope::TypeVariableScope(Expander& x, const NamedVariables& variables) {
  add(x, variables);
}

TypeVariableScope::TypeVariableScope(Expander& x, const Variable* defined) {
  if (defined == nullptr || !defined->sig) return;
  const auto& quantified = x.state<Registry>().quantified;
  const auto found = quantified.find(defined);
  if (found != quantified.end()) add(x, found->second.variables);
}

void TypeVariableScope::add(Expander& x, const NamedVariables& variables) {
  registry_ = &x.state<Registry>();
  outer_count_ = registry_->in_scope.size();
  registry_->in_scope.insert(registry_->in_scope.end(), variables.begin(), variables.end());
}

TypeVariableScope::~TypeVariableScope() {
  if (registry_ != nullptr) registry_->in_scope.resize(outer_count_);
}

}  // namespace jird
