#include "middle/definition_order.h"

#include <algorithm>

#include "frontend/typed/questions.h"

namespace jird::ir {

bool is_procedure(const ast::Node& node) {
  return std::holds_alternative<ast::Lambda>(node.form) ||
         std::holds_alternative<ast::CaseLambda>(node.form);
}

bool binds_procedure(const ast::Binding& binding) {
  return binding.variable != nullptr && !binding.variable->assigned && is_procedure(*binding.value);
}

DefinitionOrder::DefinitionOrder(const LinkedProgram& program) {
  order(program.top_level);
  if (program.result != nullptr) walk(*program.result);
  std::unordered_set<const ast::Node*> copies;
  for (const auto& [call, copy] : program.copies) {
    if (copies.insert(copy).second) walk(*copy);
  }
}

void DefinitionOrder::mention(const ast::Variable& variable) {
  const auto home = homes_.find(&variable);
  if (home != homes_.end()) home->second.group->mentions.back().push_back(home->second.position);
}

void DefinitionOrder::walk(const ast::Node& node) {
  if (const auto* reference = std::get_if<ast::Reference>(&node.form))
    mention(*reference->variable);
  if (const auto* assign = std::get_if<ast::Assign>(&node.form)) mention(*assign->variable);
  const auto* scope = std::get_if<ast::Scope>(&node.form);
  if (scope != nullptr && scope->recursive) {
    steps_[scope] = order(scope->bindings);
    walk(*scope->body);
  } else {
    ast::for_each_part(node, [&](const ast::Node& part) { walk(part); });
  }
}

std::vector<DefinitionOrder::Step> DefinitionOrder::order(
    const std::vector<ast::Binding>& bindings) {
  const auto count = static_cast<uint32_t>(bindings.size());
  Group group;
  for (uint32_t i = 0; i < count; ++i) homes_[bindings[i].variable] = {&group, i};
  for (const ast::Binding& binding : bindings) {
    group.mentions.emplace_back();
    walk(*binding.value);
  }
  for (const ast::Binding& binding : bindings) homes_.erase(binding.variable);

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
      if (named >= now && bindings[named].variable->name != kSpecialization)
        early_.insert(bindings[named].variable);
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
