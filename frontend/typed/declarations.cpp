#include "frontend/typed/declarations.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

#include "frontend/types/arrows.h"
#include "frontend/types/binders.h"
#include "frontend/types/type_store.h"

namespace jird {
namespace {

using ast::Variable;

constexpr auto kSortLabels = std::to_array<std::string_view>(
    {"%alias", "%data", "%effect", "%class", "%instance", "%capability"});

TypeId encode(TypeTable& table, const Variables& variables) {
  TypeNode list{TypeKind::Named};
  for (Variable* variable : variables) {
    list.children.push_back(table.intern({.kind = TypeKind::Named, .binding = variable}));
  }
  return table.intern(std::move(list));
}

Variables decode(const TypeTable& table, TypeId list) {
  Variables variables;
  for (const TypeId item : table.node(list).children) variables.push_back(table.node(item).binding);
  return variables;
}

void store(TypeTable& table, const Variable& variable, const Declaration& declaration) {
  facts_of(variable).summary.type =
      table.intern({TypeKind::Named,
                    {declaration.type, encode(table, declaration.members),
                     encode(table, declaration.helpers), encode(table, declaration.predicates)},
                    std::string(kSortLabels.at(static_cast<size_t>(declaration.sort))),
                    nullptr,
                    declaration.covariant});
}

std::optional<ArrowType> arrow_of(TypeTable& table, const Variable& member) {
  if (!member.sig) return std::nullopt;
  const TypeId type = *member.sig;
  return table.as_arrow(
      table.kind(type) == TypeKind::Forall ? table.open(type, table.variables_for(type)) : type);
}

bool mentions(TypeTable& table, TypeId type, TypeId variable) {
  return any_variable(table, type, [&](TypeId other) { return other == variable; });
}

// Whether each occurrence of the variable has this polarity.
bool occurs_only(TypeTable& table, TypeId variable, TypeId type, bool positively) {
  if (type == variable) return positively;
  if (!mentions(table, type, variable)) return true;
  const TypeNode& node = table.node(type);
  for (size_t i = 0; i < node.children.size(); ++i) {
    const bool is_fixed = node.kind == TypeKind::Apply || node.kind == TypeKind::Predicate ||
                          (node.kind == TypeKind::Named && !is_covariant(table, node, i));
    const bool flips = node.kind == TypeKind::Not || (node.kind == TypeKind::Handler && i == 1) ||
                       (node.kind == TypeKind::Arrow && i + 2 < node.children.size());
    if (is_fixed ? mentions(table, node.children[i], variable)
                 : !occurs_only(table, variable, node.children[i], positively != flips)) {
      return false;
    }
  }
  return true;
}

uint32_t covariant_parameters(TypeTable& table, const Declaration& data) {
  uint32_t occurring = 0;
  uint32_t positive = data.covariant;
  for (const Variable* constructor : data.members) {
    const std::optional<ArrowType> arrow = arrow_of(table, *constructor);
    if (!arrow || table.kind(arrow->result) != TypeKind::Named) continue;
    const std::vector<TypeId>& indexes = table.node(arrow->result).children;
    for (size_t i = 0; i < std::min(indexes.size(), kMaxCovariant); ++i) {
      const TypeId index = indexes[i];
      const auto has_it = [&](TypeId type) { return mentions(table, type, index); };
      const auto is_positive = [&](TypeId field) { return occurs_only(table, index, field, true); };
      if (std::ranges::any_of(arrow->required, has_it)) occurring |= 1U << i;
      if (table.kind(index) != TypeKind::Variable || std::ranges::count_if(indexes, has_it) != 1 ||
          !std::ranges::all_of(arrow->required, is_positive)) {
        positive &= ~(1U << i);
      }
    }
  }
  return occurring & positive;
}

// The greatest fixed point, since data types may refer to each other.
void infer_variance(TypeTable& table, const Variables& group) {
  const auto update = [&](const Variable* variable, bool is_first) {
    Declaration data = declaration_of(table, variable).value();
    const uint32_t found = is_first ? ~0U : covariant_parameters(table, data);
    const bool changes = std::exchange(data.covariant, found) != found;
    store(table, *variable, data);
    return changes;
  };
  for (const Variable* variable : group) update(variable, true);
  for (bool changed = true; changed;) {
    changed = false;
    for (const Variable* variable : group) changed |= update(variable, false);
  }
}

}  // namespace

Registry& use_registry(Expander& x) {
  x.store.keep_scratch();
  auto& registry = x.state<Registry>();
  registry.is_used = true;
  return registry;
}

Variable* declare(Expander& x, Body& body, Syntax* id, const Syntax* where,
                  const std::function<Declaration(Variable*)>& preliminary, Completion complete) {
  Registry& registry = use_registry(x);
  TypeTable& table = x.datums.types();
  Variable* variable =
      id != nullptr ? x.new_variable(id) : x.at(where).variable(std::string(kInstanceName));
  if (id != nullptr) body.define_keyword(id, variable);
  x.environment.module().add_variable(*variable);
  store(table, *variable, preliminary(variable));
  registry.pending[variable].complete = [&x, &table, variable, complete = std::move(complete),
                                         in_scope = registry.in_scope] {
    NamedVariables outer = std::exchange(x.state<Registry>().in_scope, in_scope);
    Declaration declaration = declaration_of(table, variable).value();
    postponing_errors(x, [&] { complete(variable, declaration); });
    store(table, *variable, declaration);
    if (declaration.sort == Declaration::Sort::Data)
      x.state<Registry>().new_data[variable->module].push_back(variable);
    x.state<Registry>().in_scope = std::move(outer);
  };
  body.add_effect([&x, variable]() -> ast::Node* {
    complete_declaration(x, *variable);
    return nullptr;
  });
  return variable;
}

bool complete_declaration(Expander& x, const Variable& variable) {
  auto& registry = x.state<Registry>();
  const auto found = registry.pending.find(&variable);
  if (found == registry.pending.end()) return true;
  if (std::exchange(found->second.is_started, true)) return false;
  ++registry.completing;
  found->second.complete();
  --registry.completing;
  registry.pending.erase(&variable);
  return true;
}

std::optional<Declaration> declaration_of(TypeTable& table, const Variable* variable) {
  if (variable == nullptr || variable->module == nullptr) return std::nullopt;
  const std::optional<TypeId> type = facts_of(*variable).summary.type;
  if (!type || table.kind(*type) != TypeKind::Named) return std::nullopt;
  const TypeNode& node = table.node(*type);
  const auto* label = std::ranges::find(kSortLabels, node.label);
  if (label == kSortLabels.end()) return std::nullopt;
  return Declaration{static_cast<Declaration::Sort>(label - kSortLabels.begin()),
                     node.children[0],
                     decode(table, node.children[1]),
                     decode(table, node.children[2]),
                     node.number,
                     decode(table, node.children[3])};
}

Variable* data_type_of(Expander& x, const Variable& constructor) {
  TypeTable& table = x.datums.types();
  const auto& owners = x.state<Registry>().owners;
  if (const auto found = owners.find(&constructor); found != owners.end()) {
    complete_declaration(x, *found->second);
    return found->second;
  }
  const std::optional<ArrowType> arrow = arrow_of(table, constructor);
  if (!arrow || table.kind(arrow->result) != TypeKind::Named) return nullptr;
  Variable* owner = table.node(arrow->result).binding;
  const std::optional<Declaration> data = declaration_of(table, owner);
  return data && std::ranges::count(data->members, &constructor) != 0 ? owner : nullptr;
}

size_t arity_of(TypeTable& table, const Variable& member) {
  const std::optional<ArrowType> arrow = arrow_of(table, member);
  return arrow ? arrow->required.size() : 0;
}

size_t dictionary_size(TypeTable& table, const Variable* type_class) {
  const std::optional<Declaration> declaration = declaration_of(table, type_class);
  if (!declaration) return 0;
  size_t size = declaration->members.size();
  for (const Variable* super : declaration->helpers) size += dictionary_size(table, super);
  return size;
}

bool takes_dictionaries(TypeTable& table, TypeId type) {
  if (table.kind(type) == TypeKind::Forall) type = table.node(type).children.back();
  if (table.kind(type) != TypeKind::Qualified) return false;
  const TypeList parts = table.node(type).children;
  return std::ranges::any_of(parts.first(parts.size() - 1),
                             [&](TypeId part) { return table.kind(part) == TypeKind::Named; });
}

Variable* define_hoisted(Expander& x, Body& body, Syntax* id, const Syntax* where, std::string name,
                         Body::Deferred value) {
  Variable* variable = id != nullptr ? body.define(id, std::move(value))
                                     : body.define_hidden(std::move(name), where, std::move(value));
  use_registry(x).hoisted.insert(variable);
  return variable;
}

void hoist_definitions(Expander& x, Steps& steps) {
  const auto& hoisted = x.state<Registry>().hoisted;
  if (hoisted.empty()) return;
  const auto is_hoisted = [&](const ast::Binding& step) { return hoisted.contains(step.variable); };
  Steps first;
  std::ranges::copy_if(steps, std::back_inserter(first), is_hoisted);
  std::erase_if(steps, is_hoisted);
  steps.insert(steps.begin(), first.begin(), first.end());
}

bool postponing_errors(Expander& x, const std::function<void()>& action) {
  const size_t first = x.diagnostics.pending().size();
  const bool succeeded = Expander::attempt(std::cref(action));
  for (Diagnostic& error : x.diagnostics.withdraw(first)) {
    use_registry(x).postponed[&x.environment.module()].push_back(std::move(error));
  }
  return succeeded;
}

void finish_declarations(Expander& x, const Module& module) {
  auto& registry = x.state<Registry>();
  if (!registry.is_used) return;
  infer_variance(x.datums.types(), std::exchange(registry.new_data[&module], {}));
  for (Diagnostic& error : std::exchange(registry.postponed[&module], {}))
    x.diagnostics.add(std::move(error));
}

}  // namespace jird
