#include "middle/definition_order.h"

#include <algorithm>

#include "middle/overloaded.h"

namespace jird::ir {

bool is_procedure(const ast::Node& node) {
  return std::holds_alternative<ast::Lambda>(node.form) ||
         std::holds_alternative<ast::CaseLambda>(node.form);
}

bool binds_procedure(const ast::Binding& binding) {
  return binding.variable != nullptr && !binding.variable->assigned && is_procedure(*binding.value);
}

DefinitionOrder::DefinitionOrder(const ast::Program& program)
    : homes_(program.variables.size()), early_(program.variables.size()) {
  order(program.top_level);
}

void DefinitionOrder::mention(const ast::Variable& variable) {
  const Home& home = homes_[variable.id];
  if (home.group != nullptr) home.group->mentions.back().push_back(home.position);
}

void DefinitionOrder::walk(const ast::Node& node) {
  std::visit(Overloaded{[&](const ast::Reference& reference) { mention(*reference.variable); },
                        [&](const ast::Assign& assign) {
                          mention(*assign.variable);
                          walk(*assign.value);
                        },
                        [&](const ast::If& choice) {
                          for (const ast::Node* part :
                               {choice.test, choice.consequent, choice.alternative})
                            walk(*part);
                        },
                        [&](const ast::Lambda& lambda) { walk(*lambda.body); },
                        [&](const ast::CaseLambda& cases) {
                          for (const ast::Node* clause : cases.clauses) walk(*clause);
                        },
                        [&](const ast::Call& call) {
                          walk(*call.callee);
                          for (const ast::Node* arg : call.args) walk(*arg);
                        },
                        [&](const ast::Check& check) { walk(*check.value); },
                        [&](const ast::Scope& scope) {
                          if (scope.recursive) {
                            steps_[&scope] = order(scope.bindings);
                          } else {
                            for (const ast::Binding& binding : scope.bindings) walk(*binding.value);
                          }
                          walk(*scope.body);
                        },
                        [](const auto&) {}},
             node.form);
}

std::vector<DefinitionOrder::Step> DefinitionOrder::order(
    const std::vector<ast::Binding>& bindings) {
  const auto count = static_cast<uint32_t>(bindings.size());
  Group group;
  const auto set_homes = [&](Group* home) {
    for (uint32_t i = 0; i < count; ++i) {
      if (bindings[i].variable != nullptr) homes_[bindings[i].variable->id] = {home, i};
    }
  };
  set_homes(&group);
  for (const ast::Binding& binding : bindings) {
    group.mentions.emplace_back();
    walk(*binding.value);
  }
  set_homes(nullptr);

  // Computing a value may run every procedure that it names, and every one that those name.
  std::vector<Step> steps;
  std::vector<bool> reached(count);
  for (uint32_t now = 0; now < count; ++now) {
    if (binds_procedure(bindings[now])) continue;
    Step step{{}, &bindings[now]};
    for (std::vector<uint32_t> pending = group.mentions[now]; !pending.empty();) {
      const uint32_t named = pending.back();
      pending.pop_back();
      if (reached[named]) continue;
      reached[named] = true;
      if (named >= now) early_[bindings[named].variable->id] = true;
      if (!binds_procedure(bindings[named])) continue;
      step.procedures.push_back(&bindings[named]);
      pending.insert(pending.end(), group.mentions[named].begin(), group.mentions[named].end());
    }
    std::ranges::sort(step.procedures);
    steps.push_back(std::move(step));
  }
  steps.push_back({{}, nullptr});
  for (uint32_t i = 0; i < count; ++i) {
    if (!reached[i] && binds_procedure(bindings[i]))
      steps.back().procedures.push_back(&bindings[i]);
  }
  return steps;
}

}  // namespace jird::ir
