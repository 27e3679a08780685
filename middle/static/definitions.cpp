#include "middle/static/definitions.h"

#include "middle/definition_order.h"

namespace jird::statics {
namespace {

using ast::Node;
using ast::Variable;

// Names may stand for each other in a circle.
constexpr size_t kMaxAliases = 32;

}  // namespace

Definitions::Definitions(Expander& x, Module& module, Node* open_form)
    : is_open_(open_form != nullptr), outside_stores_(x, module) {
  if (open_form == nullptr) {
    for (size_t i = 0; i < module.step_count(); ++i) steps_.push_back(module.step(i));
  } else if (const auto* scope = std::get_if<ast::Scope>(&open_form->form);
             scope != nullptr && !scope->recursive && open_form->claim == nullptr) {
    for (const ast::Binding& step : scope->bindings) {
      if (step.variable != nullptr) {
        steps_.push_back(step);
      } else {
        add_open_step(*step.value);
      }
    }
    add_open_step(*scope->body);
  } else {
    add_open_step(*open_form);
  }
  for (const ast::Binding& step : steps_) {
    if (step.variable != nullptr) {
      Uses& uses = uses_[step.variable];
      uses.is_assigned |= uses.value != nullptr;
      uses.value = step.value;
    }
    survey(*step.value);
  }
}

void Definitions::add_open_step(Node& node) {
  const auto* assign = std::get_if<ast::Assign>(&node.form);
  if (assign != nullptr && assign->variable->module != nullptr &&
      assign->variable->module->is_open) {
    steps_.push_back({assign->variable, assign->value});
  } else {
    steps_.push_back({nullptr, &node});
  }
}

void Definitions::survey(const Node& node) {
  if (const auto* reference = std::get_if<ast::Reference>(&node.form)) {
    ++uses_[reference->variable].references;
  } else if (const auto* assign = std::get_if<ast::Assign>(&node.form)) {
    const Variable& variable = *assign->variable;
    uses_[&variable].is_assigned = true;
    if (variable.module != nullptr && variable.module->is_open) facts_of(variable) = {};
  } else if (const auto* scope = std::get_if<ast::Scope>(&node.form)) {
    for (const ast::Binding& binding : scope->bindings) {
      if (binding.variable != nullptr) uses_[binding.variable].value = binding.value;
    }
  }
  ast::for_each_part(node, [&](const Node& part) { survey(part); });
}

Definitions::Uses Definitions::uses_of(const Variable& variable) const {
  const auto found = uses_.find(&variable);
  return found == uses_.end() ? Uses{} : found->second;
}

bool Definitions::is_outside(const Variable& variable) const {
  return variable.module != nullptr && value_of(variable) == nullptr;
}

bool Definitions::may_change_outside(const Variable& variable) const {
  if (variable.module == nullptr) return false;
  const Node* value = value_of(variable);
  return variable.module->is_open ||
         (value != nullptr && outside_stores_.may_reach(variable, ir::is_procedure(*value)));
}

bool Definitions::is_stable(const Variable& variable) const {
  const bool may_be_redefined = variable.module != nullptr && variable.module->is_open;
  return may_be_redefined ? !uses_of(variable).is_assigned
                          : !variable.assigned && !may_change_outside(variable);
}

Node* Definitions::value_of(const Variable& variable) const { return uses_of(variable).value; }

uint32_t Definitions::reference_count(const Variable& variable) const {
  return uses_of(variable).references;
}

Callee Definitions::resolve(const Node& expression) const {
  const Node* node = &expression;
  for (size_t aliases = 0; node != nullptr && aliases < kMaxAliases; ++aliases) {
    while (const auto* scope = std::get_if<ast::Scope>(&node->form)) node = scope->body;
    if (ir::is_procedure(*node)) return {.procedure = node};
    if (const auto* primitive = std::get_if<ast::Primitive>(&node->form)) {
      return {.primitive = primitive->prim};
    }
    const auto* reference = std::get_if<ast::Reference>(&node->form);
    if (reference == nullptr || !is_stable(*reference->variable)) break;
    if (is_outside(*reference->variable)) return {.outside = reference->variable};
    node = value_of(*reference->variable);
  }
  return {};
}

const ast::Signature* signature_for(const Callee& callee, size_t count) {
  if (callee.outside != nullptr) {
    const std::vector<ast::Signature>& all = facts_of(*callee.outside).signatures;
    for (const ast::Signature& signature : all) {
      const size_t required = signature.required_count;
      if (all.size() == 1 || count == required || (signature.has_rest && count > required)) {
        return &signature;
      }
    }
  }
  if (callee.procedure == nullptr) return nullptr;
  if (const auto* lambda = std::get_if<ast::Lambda>(&callee.procedure->form)) {
    return lambda->signature;
  }
  const auto& cases = std::get<ast::CaseLambda>(callee.procedure->form);
  if (cases.signature != nullptr) return cases.signature;
  for (const Node* clause : cases.clauses) {
    const auto& lambda = std::get<ast::Lambda>(clause->form);
    const size_t params = lambda.params.size();
    if (lambda.has_rest ? count + 1 >= params : count == params) return lambda.signature;
  }
  return nullptr;
}

}  // namespace jird::statics
