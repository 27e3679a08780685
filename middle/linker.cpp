#include "middle/linker.h"

#include <algorithm>
#include <utility>

#include "middle/emitter.h"

#include "frontend/definition.h"

namespace jird {
namespace {

// How far copies may bring in copies of what they call.
constexpr size_t kMaxCopyDepth = 3;

// Whether it has no more nodes than the budget, from which they are taken.
bool fits(const ast::Node& node, size_t& budget) {
  if (budget == 0) return false;
  --budget;
  bool all_fit = true;
  ast::for_each_part(node, [&](const ast::Node& part) { all_fit = all_fit && fits(part, budget); });
  return all_fit;
}

const ast::Node* clause_for(const ast::Node& procedure, size_t count) {
  if (const auto* lambda = std::get_if<ast::Lambda>(&procedure.form)) {
    const size_t params = lambda->params.size();
    return (lambda->has_rest ? count + 1 >= params : count == params) ? &procedure : nullptr;
  }
  if (const auto* cases = std::get_if<ast::CaseLambda>(&procedure.form)) {
    for (const ast::Node* clause : cases->clauses) {
      if (clause_for(*clause, count) != nullptr) return clause;
    }
  }
  return nullptr;
}

}  // namespace

LinkedProgram Linker::link(Module& root, ast::Node* result) {
  visit(root);
  if (result != nullptr) walk(*result);
  program_.result = result;
  return finish();
}

std::optional<LinkedProgram> Linker::link_closed(Module& root, ast::Node* result) {
  Linker linker;
  linker.stops_at_evaluator_ = true;
  LinkedProgram program = linker.link(root, result);
  if (program.needs_evaluator) return std::nullopt;
  return program;
}

LinkedProgram Linker::link_whole(std::span<Module* const> roots) {
  for (Module* root : roots) visit(*root);
  for (auto& [variable, steps] : std::exchange(waiting_, {})) {
    unwalked_.insert(unwalked_.end(), steps.begin(), steps.end());
  }
  // The order of `waiting_` depends on addresses.
  std::ranges::sort(unwalked_, {}, &Step::rank);
  return finish();
}

Module& Linker::primitives() {
  if (primitives_.is_stdlib) return primitives_;
  primitives_.id = "jird/primitives";
  primitives_.is_stdlib = true;
  for (const Prim& prim : all_prims()) {
    if (prim.name.starts_with('%')) continue;
    ast::Variable& variable = primitive_nodes_.variables.emplace_back();
    variable.name = prim.name;
    primitive_nodes_.nodes.push_back({{}, ast::Primitive{prim.id}});
    primitives_.add_variable(variable);
    primitives_.add_step({&variable, &primitive_nodes_.nodes.back()});
    primitive_variables_[prim.id] = &variable;
  }
  return primitives_;
}

void Linker::visit(Module& module) {
  if (has_stopped()) return;
  const auto [entry, is_new] = states_.try_emplace(&module);
  ModuleState& state = entry->second;
  if (is_new) state.is_provided = world_ && world_->provide(module);
  if (is_new && world_ && world_->preamble != nullptr) visit(*world_->preamble);
  if (is_new && state.is_provided) modules_.push_back(&module);
  const bool has_news = is_new || module.is_open || state.next_step < module.step_count();
  if (state.is_provided || state.is_being_visited || !has_news) return;

  state.is_being_visited = true;
  if (module.prelude != nullptr) visit(*module.prelude);
  for (Module* imported : module.imported_modules()) visit(*imported);
  const size_t first = std::exchange(state.next_step, module.step_count());
  // A macro may have brought in a variable of a module that is not imported, which must run first.
  for (size_t i = first; i < module.step_count() && !module.is_stdlib; ++i) {
    walk(*module.step(i).value);
  }
  for (size_t i = first; i < module.step_count(); ++i) {
    const ast::Binding& head = module.step_head(i);
    const ast::Variable* subject = head.variable != nullptr ? head.variable : head.serves;
    // The class of a method may be in a module that is not imported.
    Module& home = subject != nullptr && subject->module != nullptr ? *subject->module : module;
    visit(home);
    const Step step{next_rank_++, &module, i};
    if (!module.is_stdlib) {
      taken_.push_back(step);
    } else if (subject == nullptr || used_.contains(subject) || is_provided(home)) {
      unwalked_.push_back(step);
    } else {
      waiting_[subject].push_back(step);
    }
  }
  state.is_being_visited = false;
  if (is_new) modules_.push_back(&module);
}

void Linker::use(const ast::Variable& variable) {
  if (variable.module == nullptr || !used_.insert(&variable).second) return;
  visit(*variable.module);
  if (auto steps = waiting_.extract(&variable)) {
    unwalked_.insert(unwalked_.end(), steps.mapped().begin(), steps.mapped().end());
  }
}

void Linker::use(PrimId prim) {
  program_.needs_evaluator |= prim_info(prim).has(prim_flags::Hosted);
  if (!world_ || prim_info(prim).name.starts_with('%')) return;
  primitives();
  use(*(program_.primitives[prim] = primitive_variables_.at(prim)));
}

const ast::Node* Linker::find_copy(const ast::Node& callee, size_t count) {
  const auto* reference = std::get_if<ast::Reference>(&callee.form);
  if (reference == nullptr) return nullptr;
  const ast::Variable& variable = *reference->variable;
  if (variable.module == nullptr || !variable.module->is_stdlib) return nullptr;
  visit(*variable.module);
  const ast::Node* definition = is_provided(*variable.module) ? definition_of(variable) : nullptr;
  if (definition == nullptr || variable.assigned) return nullptr;
  if (std::holds_alternative<ast::Primitive>(definition->form)) return definition;
  const ast::Node* clause = clause_for(*definition, count);
  if (clause == nullptr) return find_copy(*definition, count);
  size_t budget = world_->copy_limit;
  return fits(*clause, budget) ? clause : nullptr;
}

// Whether something other than the value of the callee does the work.
bool Linker::replace_callee(const ast::Call& call, bool may_repeat) {
  if (const std::optional<PrimId> prim = ir::open_coded(call)) {
    program_.needs_evaluator |= prim_info(*prim).has(prim_flags::Hosted);
    return true;
  }
  if (!world_ || !may_repeat || copy_depth_ == kMaxCopyDepth) return false;
  const ast::Node* copy = find_copy(*call.callee, call.args.size());
  if (copy == nullptr) return false;
  program_.copies[&call] = copy;
  if (copied_.insert(copy).second) {
    ++copy_depth_;
    walk(*copy);
    --copy_depth_;
  }
  return true;
}

void Linker::walk(const ast::Node& node, bool may_repeat) {
  if (const auto* reference = std::get_if<ast::Reference>(&node.form)) use(*reference->variable);
  if (const auto* assign = std::get_if<ast::Assign>(&node.form)) use(*assign->variable);
  if (const auto* primitive = std::get_if<ast::Primitive>(&node.form)) use(primitive->prim);
  may_repeat |= std::holds_alternative<ast::Lambda>(node.form);
  const auto* call = std::get_if<ast::Call>(&node.form);
  const bool skips_callee = call != nullptr && replace_callee(*call, may_repeat);
  ast::for_each_part(node, [&](const ast::Node& part) {
    if (!skips_callee || &part != call->callee) walk(part, may_repeat);
  });
}

LinkedProgram Linker::finish() {
  while (!unwalked_.empty() && !has_stopped()) {
    const Step step = taken_.emplace_back(unwalked_.back());
    unwalked_.pop_back();
    walk(*step.module->step(step.index).value);
  }
  std::ranges::sort(taken_, {}, &Step::rank);
  copied_.clear();
  LinkedProgram program = std::exchange(program_, {});
  program.is_open = world_.has_value();
  if (stops_at_evaluator_ && program.needs_evaluator) return program;
  for (const Step& step : std::exchange(taken_, {})) {
    program.top_level.push_back(step.module->step(step.index));
  }
  return program;
}

}  // namespace jird
