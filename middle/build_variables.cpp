// The part of `SsaBuilder` that makes each variable a constant, a value, a cell or a global.
#include "frontend/module.h"
#include "middle/flow/outline.h"
#include "middle/hierarchy.h"
#include "middle/ssa_builder.h"

namespace jird::ir {

std::string SsaBuilder::qualified_name(const ast::Variable& variable) {
  const std::string& module = variable.module->id;
  return module.empty() ? variable.name : module + "#" + variable.name;
}

bool SsaBuilder::is_shared(const ast::Variable& variable) {
  if (outline_ != nullptr) return is_external(variable);
  return source_.is_open && variable.module != nullptr &&
         variable.module != source_.private_module && !is_inner_part(variable);
}

bool SsaBuilder::is_inner_part(const ast::Variable& variable) {
  const ast::Node* definition = state(variable).definition;
  const auto* part = definition != nullptr ? std::get_if<ast::Lambda>(&definition->form) : nullptr;
  return part != nullptr && !variable.module->is_stdlib && !variable.module->is_open &&
         part->part == ast::Lambda::Part::Unchecked;
}

bool SsaBuilder::is_external(const ast::Variable& variable) {
  return variable.module != nullptr && state(variable).definition == nullptr;
}

bool SsaBuilder::is_stored_outside(const ast::Variable& variable) {
  if (!is_shared(variable)) return false;
  if (variable.assigned || is_external(variable)) return true;
  const ast::Node& definition = *state(variable).definition;
  const auto* call = std::get_if<ast::Call>(&definition.form);
  const auto* callee = call != nullptr ? std::get_if<ast::Primitive>(&call->callee->form) : nullptr;
  const bool makes_type = callee != nullptr && (callee->prim == PrimId::record_type ||
                                                callee->prim == PrimId::class_type);
  return !variable.module->is_stdlib && !is_procedure(definition) && !makes_type;
}

bool SsaBuilder::may_be_undefined(const ast::Variable& variable) {
  if (outline_ != nullptr && variable.module != nullptr) return false;
  return order_.may_be_early(variable) || (is_external(variable) && !variable.module->is_stdlib);
}

GlobalId SsaBuilder::global_for(const ast::Variable& variable) {
  GlobalId& global = state(variable).global;
  if (!global) {
    global =
        program_.globals.add({qualified_name(variable), is_shared(variable) ? &variable : nullptr,
                              is_stored_outside(variable)});
  }
  return global;
}

ValueId SsaBuilder::fixed_value(const ast::Variable& variable) {
  VariableState& known = state(variable);
  if (std::exchange(known.is_settled, true) || variable.assigned || is_stored_outside(variable))
    return known.value;
  const auto& form = known.definition->form;
  // Diagnosis knows constants and record types by their globals.
  if (outline_ != nullptr &&
      (std::holds_alternative<ast::Constant>(form) || std::holds_alternative<ast::Call>(form))) {
    return {};
  }
  const std::string outer_home = std::exchange(home_, qualified_name(variable));
  if (const auto* constant = std::get_if<ast::Constant>(&form)) {
    known.value = program_.constant(program_.datums[constant->datum]);
  } else if (const auto* primitive = std::get_if<ast::Primitive>(&form)) {
    if (holder_of(primitive->prim) == nullptr) known.value = procedure_for(primitive->prim);
  } else if (const auto* alias = std::get_if<ast::Reference>(&form)) {
    if (!order_.may_be_early(*alias->variable)) known.value = fixed_value(*alias->variable);
  } else if (const auto* call = std::get_if<ast::Call>(&form)) {
    known.value = static_type(program_, *call,
                              [&](const ast::Variable& super) { return fixed_value(super); });
  } else if (is_procedure(*known.definition)) {
    known.value = declare_procedure(*known.definition, pending_, true);
  }
  home_ = outer_home;
  return known.value;
}

void SsaBuilder::set_global(const ast::Variable& variable, ValueId value) {
  code_.add({.op = Op::GlobalSet, .args = {value}, .global = global_for(variable)});
}

void SsaBuilder::run_top_level(const ast::Binding& binding) {
  if (binding.variable == nullptr) {
    value_of(*binding.value);
  } else if (is_shared(*binding.variable) && fixed_value(*binding.variable)) {
    set_global(*binding.variable, fixed_value(*binding.variable));
  } else if (!binds_procedure(binding) && !fixed_value(*binding.variable)) {
    set_global(*binding.variable, value_of(*binding.value));
  } else if (order_.may_be_early(*binding.variable)) {
    // Uses take the fixed value, and the global only says that it is defined.
    set_global(*binding.variable, unspecified());
  }
}

ValueId SsaBuilder::load(const ast::Node& node, const ast::Variable& variable) {
  const VariableState& known = state(variable);
  const bool may_be_early = may_be_undefined(variable);
  const ValueId fixed = variable.module ? fixed_value(variable)
                        : known.in_cell ? ValueId()
                                        : known.value;
  if (fixed && !(variable.module && may_be_early)) return fixed;
  const ValueId stored = variable.module
                             ? code_.add({.op = Op::GlobalRef, .global = global_for(variable)})
                             : code_.prim(PrimId::cell_ref, {known.value});
  if (may_be_early) {
    blame(node, variable.name);
    if (!code_.origin.span) {
      const bool is_library = variable.module != nullptr && variable.module->is_stdlib;
      code_.origin.who =
          program_.datums.symbol(is_library ? qualified_name(variable) : variable.name);
    }
    code_.add({.op = Op::CheckDefined, .args = {stored}});
  }
  return fixed ? fixed : stored;
}

ValueId SsaBuilder::reference(const ast::Node& node, const ast::Variable& variable) {
  const ValueId value = load(node, variable);
  if (outline_ != nullptr) outline_->variables.try_emplace(value, &variable);
  return value;
}

ValueId SsaBuilder::assign(const ast::Node& node, const ast::Variable& variable, ValueId value) {
  if (order_.may_be_early(variable)) load(node, variable);
  store(variable, value);
  if (outline_ != nullptr) {
    outline_->assignments[program_[code_.block].insts.back()] = {&variable, node.span};
  }
  return unspecified();
}

void SsaBuilder::store(const ast::Variable& variable, ValueId value) {
  if (variable.module) {
    set_global(variable, value);
  } else {
    code_.prim(PrimId::cell_set, {state(variable).value, value});
  }
}

void SsaBuilder::bind(const ast::Variable& variable, ValueId value, bool in_cell) {
  state(variable).in_cell = in_cell;
  state(variable).value = in_cell ? code_.prim(PrimId::cell, {value}) : value;
}

void SsaBuilder::bind_in_order(const ast::Binding& binding) {
  const ValueId value = value_of(*binding.value);
  if (binding.variable == nullptr) return;
  if (state(*binding.variable).in_cell) {
    store(*binding.variable, value);
  } else {
    bind(*binding.variable, value, binding.variable->assigned);
  }
}

void SsaBuilder::bind_scope(const ast::Scope& scope) {
  if (!scope.recursive) {
    for (const ast::Binding& binding : scope.bindings) bind_in_order(binding);
    return;
  }
  for (const ast::Binding& binding : scope.bindings) {
    if (binding.variable != nullptr && !binds_procedure(binding) &&
        order_.may_be_early(*binding.variable)) {
      bind(*binding.variable, program_.constant(JIRD_UNDEFINED), true);
    }
  }
  for (const DefinitionOrder::Step& step : order_.steps(scope)) {
    std::vector<Pending> bodies;
    for (const ast::Binding* binding : step.procedures) {
      bind(*binding->variable, declare_procedure(*binding->value, bodies, false), false);
    }
    for (const Pending& body : bodies) fill_function(body.function, *body.lambda);
    if (step.other != nullptr) bind_in_order(*step.other);
  }
}

}  // namespace jird::ir
