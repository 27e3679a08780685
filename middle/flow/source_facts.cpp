#include "middle/flow/source_facts.h"

#include "frontend/ast_queries.h"
#include "frontend/types/type_table.h"
#include "runtime/classes/record_type.h"

namespace jird::ir {
namespace {

// The parts that a form expands to have its place, and those that the user wrote have their own.
bool is_part_of(const ast::Node& part, const ast::Node& whole) {
  return std::holds_alternative<ast::Lambda>(part.form) && part.span.begin == whole.span.begin;
}

}  // namespace

SourceFacts::SourceFacts(Expander& x, const Module& module, const Steps& steps)
    : datums_(x.datums), outside_stores_(x, module) {
  for (const ast::Binding& step : steps) declare_class(step);
  for (const ast::Binding& step : steps) visit(*step.value);
}

void SourceFacts::visit(const ast::Node& node) {
  if (const auto* scope = std::get_if<ast::Scope>(&node.form)) {
    for (const ast::Binding& binding : scope->bindings) declare_class(binding);
    if (scope->recursive && scope->bindings.size() == 1 &&
        is_part_of(*scope->bindings[0].value, node) && scope->body->span.begin == node.span.begin) {
      binding_forms_.insert(scope->bindings[0].value);
    }
  } else if (const auto* call = std::get_if<ast::Call>(&node.form)) {
    const std::optional<PrimId> prim = ast::primitive_called(*call);
    const ast::Node* called =
        prim == PrimId::apply_values && !call->args.empty() ? call->args[0] : call->callee;
    if (is_part_of(*called, node)) binding_forms_.insert(called);
  }
  ast::for_each_part(node, [&](const ast::Node& part) { visit(part); });
}

void SourceFacts::declare_class(const ast::Binding& binding) {
  const auto* call = std::get_if<ast::Call>(&binding.value->form);
  if (binding.variable == nullptr || call == nullptr || call->args.size() != 2) return;
  const std::optional<PrimId> prim = ast::primitive_called(*call);
  const auto* spec = std::get_if<ast::Constant>(&call->args[0]->form);
  if (spec == nullptr || (prim != PrimId::record_type && prim != PrimId::class_type)) return;

  ClassTraits traits = class_traits::Struct;
  std::vector<TypeId> supers;
  if (prim == PrimId::class_type) {
    const auto has = [&](std::string_view key) {
      return spec_property(datums_.vm(), datums_[spec->datum], key) != JIRD_FALSE;
    };
    traits =
        (has("struct") ? class_traits::Struct : 0U) | (has("final") ? class_traits::Final : 0U);
    for (const ast::Node* super : std::get<ast::Call>(call->args[1]->form).args) {
      const std::optional<TypeId> known = class_in(*std::get<ast::Reference>(super->form).variable);
      if (!known) return;
      supers.push_back(*known);
    }
  }
  datums_.types().declare_class(binding.variable, binding.variable->name, traits, supers);
}

std::optional<TypeId> SourceFacts::class_in(const ast::Variable& variable) const {
  // Reading the summary of an imported record type declares its class.
  if (variable.module != nullptr) facts_of(variable);
  return datums_.types().find_class(&variable);
}

}  // namespace jird::ir
