#include "middle/typing/check.h"

#include <algorithm>
#include <utility>

#include "frontend/types/type_store.h"
#include "middle/typing/typer.h"

namespace jird::typing {
namespace {

using ast::Node;
using ast::Variable;

constexpr SourceError<std::string, std::string_view> kNeedsSignedCode{
    "needs-signed-code", "`{}` {}, so only signed code may name it; add a `sig`, or use `the`"};
constexpr SourceError<std::string, std::string> kOverlap{"overlapping-instance",
                                                         "the instance {} overlaps the earlier {}"};

// What lasts from one module of a compilation to the next.
struct Seen {
  [[maybe_unused]] static constexpr bool kKeepsNoParts = true;

  size_t type_count = 0;
  std::vector<TypeId> refinements;
  std::unordered_set<const Variable*> instances;
};

// Why unsigned code may not name something of this type, or nothing.
std::string_view restriction(TypeTable& table, TypeId type) {
  if (takes_dictionaries(table, type)) return "needs an instance of a type class";
  for (TypeId arm : table.arms(type)) {
    arm = without_quantifiers(table, arm);
    if (table.kind(arm) != TypeKind::Arrow) continue;
    std::string_view reason;
    const TypeList parts = table.node(arm).children;
    for (const TypeId parameter : parts.first(parts.size() - 2)) {
      for_each_node(table, parameter, [&](TypeId, const TypeNode& node) {
        if (node.kind == TypeKind::Cap) reason = "takes a capability";
        if (node.kind == TypeKind::Linear) reason = "takes a linear argument";
      });
    }
    if (!reason.empty()) return reason;
  }
  return {};
}

class ModuleWalk {
 public:
  ModuleWalk(Expander& x, Module& module)
      : x_(x), table_(x.datums.types()), module_(module), typing_{x} {
    typing_.instances = [this]() -> const std::vector<Declaration>& { return instances(); };
    // A `where` that this module may meet has been read by now.
    auto& seen = x.state<Seen>();
    for (const TypeStore& store = table_.store(); seen.type_count < store.nodes.size();
         ++seen.type_count) {
      const TypeNode& node = *store.nodes[seen.type_count].first;
      if (node.kind != TypeKind::Where) continue;
      const TypeId tag = table_.intern({TypeKind::Where, {kAnyType}, node.label, node.binding});
      if (std::ranges::count(seen.refinements, tag) == 0) seen.refinements.push_back(tag);
    }
    typing_.refinements = seen.refinements;
  }

  void check_instances() {
    std::vector<TypeId> heads;
    for (const Variable* variable : module_.defined_variables()) {
      if (variable->name != kInstanceName || !x_.state<Seen>().instances.insert(variable).second)
        continue;
      const Declaration instance = declaration_of(table_, variable).value();
      if (instance.helpers.empty()) continue;
      instances();
      while (heads.size() < owners_.size()) heads.push_back(head_of((*instances_)[heads.size()]));
      const TypeId head = head_of(instance);
      for (size_t i = 0; owners_[i] != variable; ++i) {
        if (heads_overlap(table_, heads[i], head)) {
          x_.diagnostics
              .report(kOverlap, variable->span, table_.print(head), table_.print(heads[i]))
              .label(owners_[i]->span, "that instance is here");
          break;
        }
      }
      Typer(typing_).check_superclasses(instance, variable->span);
    }
  }

  void visit_steps(const Steps& steps) {
    for (const ast::Binding& step : steps) {
      if (step.variable != nullptr) typing_.library.definitions[step.variable] = step.value;
    }
    for (const ast::Binding& step : steps) {
      if (is_part(step)) continue;
      const bool is_signed = step.variable != nullptr && step.variable->sig &&
                             x_.state<Registry>().quantified.contains(step.variable);
      if (!is_signed) {
        visit(*step.value);
      } else if (!Typer(typing_).check_signed_definition(*step.variable, *step.value)) {
        discard(*step.value);
      }
    }
    for (size_t i = steps.size(); i-- > 0;) {
      if (!is_part(steps[i])) continue;
      if (!typing_.checked_parts.contains(steps[i].variable)) visit(*steps[i].value);
    }
  }

 private:
  TypeId head_of(const Declaration& instance) {
    return open_scheme(table_, instance.type, variables_of(table_, instance.type)).body;
  }

  void add_instances(Module& module, std::unordered_set<const Module*>& seen) {
    if (!seen.insert(&module).second) return;
    if (module.parent != nullptr) add_instances(*module.parent, seen);
    for (Module* imported : module.imported_modules()) {
      if (!imported->is_stdlib) add_instances(*imported, seen);
    }
    for (size_t i = 0; i < module.variable_count(); ++i) {
      const Variable* variable = module.variable(i);
      if (variable->name != kInstanceName) continue;
      Declaration instance = declaration_of(table_, variable).value();
      if (instance.helpers.empty()) continue;
      instances_->push_back(std::move(instance));
      owners_.push_back(variable);
    }
  }

  // Those of the module and of all that it imports, the earliest first.
  const std::vector<Declaration>& instances() {
    if (!instances_) {
      instances_.emplace();
      std::unordered_set<const Module*> seen;
      add_instances(module_, seen);
    }
    return *instances_;
  }

  // So that the warnings say nothing more about code that has an error.
  void discard(Node& node) { node = *unknown_value(Builder(x_.nodes, x_.datums, node.span)); }

  void visit(Node& node) {
    if (const auto* reference = std::get_if<ast::Reference>(&node.form)) {
      const Variable& variable = *reference->variable;
      if (const std::string_view reason = variable.sig ? restriction(table_, *variable.sig) : "";
          !reason.empty()) {
        x_.diagnostics.report(kNeedsSignedCode, node.span, variable.name, reason);
        discard(node);
      } else if (variable.module != nullptr && !variable.module->is_stdlib &&
                 declaration_of(table_, &variable)) {
        x_.diagnostics.report(kNotAValue, node.span, variable.name);
        discard(node);
      }
      return;
    }
    const auto* scope = std::get_if<ast::Scope>(&node.form);
    if (scope == nullptr) {
      ast::for_each_part(node, [&](Node& part) { visit(part); });
      return;
    }
    const auto& forms = x_.state<TypedNodes>().all;
    if (const auto found = forms.find(&node);
        found != forms.end() && (found->second.kind == TypedNode::Kind::The ||
                                 found->second.kind == TypedNode::Kind::TypeOf)) {
      if (!Typer(typing_).check_annotation(node)) discard(node);
      return;
    }
    visit_steps(scope->bindings);
    visit(*scope->body);
  }

  Expander& x_;
  TypeTable& table_;
  Module& module_;
  ModuleTyping typing_;
  std::optional<std::vector<Declaration>> instances_;
  std::vector<const Variable*> owners_;  // of those
};

// In an open module, a definition is an assignment among the steps of the form.
Steps steps_of(Node& open_form) {
  const auto* scope = std::get_if<ast::Scope>(&open_form.form);
  if (scope == nullptr || scope->bindings.empty() ||
      std::ranges::count(scope->bindings, nullptr, &ast::Binding::variable) !=
          std::ssize(scope->bindings)) {
    return {{nullptr, &open_form}};
  }
  Steps steps = scope->bindings;
  for (ast::Binding& step : steps) {
    if (const auto* assign = std::get_if<ast::Assign>(&step.value->form))
      step = {assign->variable, assign->value};
  }
  steps.push_back({nullptr, scope->body});
  return steps;
}

}  // namespace
}  // namespace jird::typing

namespace jird {

void check_signed_code(Expander& x, Module& module, ast::Node* open_form) {
  const bool is_used = x.state<Registry>().is_used;
  // Only a module of the program's own can export what unsigned code may not name.
  if (!is_used && std::ranges::all_of(module.imported_modules(), &Module::is_stdlib)) return;
  Steps steps = open_form != nullptr ? typing::steps_of(*open_form) : Steps{};
  for (size_t i = 0; open_form == nullptr && i < module.step_count(); ++i)
    steps.push_back(module.step(i));
  typing::ModuleWalk walk(x, module);
  if (is_used) walk.check_instances();
  walk.visit_steps(steps);
}

}  // namespace jird
