#include "middle/linker.h"

#include <algorithm>
#include <utility>

#include "middle/emitter.h"
#include "middle/overloaded.h"

namespace jird {

ast::Program Linker::link(Module& root, ast::Node* result) {
  visit(root);
  if (result != nullptr) walk(*result);
  ast::Program program = finish();
  program.result = result;
  return program;
}

ast::Program Linker::link_whole(std::span<Module* const> modules) {
  for (Module* module : modules) visit(*module);
  for (const Module* module : modules) {
    for (const ast::Variable* variable : module->variables) use(*variable);
  }
  return finish();
}

void Linker::visit(Module& module) {
  const auto [entry, is_new] = states_.try_emplace(&module);
  ModuleState& state = entry->second;
  if (is_new) state.is_provided = provide_ && provide_(module);
  const bool has_news = is_new || module.is_open || state.next_step < module.step_count();
  if (state.is_provided || state.is_being_visited || !has_news) return;

  state.is_being_visited = true;
  if (module.prelude != nullptr) visit(*module.prelude);
  for (Module* imported : module.imports) visit(*imported);
  const size_t first = std::exchange(state.next_step, module.step_count());
  // A macro may have brought in a variable of a module that is not imported, which must run first.
  for (size_t i = first; i < module.step_count() && !module.is_stdlib; ++i) {
    walk(*module.step(i).value);
  }
  for (size_t i = first; i < module.step_count(); ++i) {
    const Step step{next_rank_++, &module, i};
    const ast::Binding& head = module.step_head(i);
    const ast::Variable* subject = head.variable != nullptr ? head.variable : head.serves;
    if (!module.is_stdlib) {
      taken_.push_back(step);
    } else if (subject == nullptr || used_.contains(subject) ||
               states_[subject->module].is_provided) {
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

void Linker::walk(const ast::Node& node) {
  std::visit(Overloaded{[&](const ast::Reference& reference) { use(*reference.variable); },
                        [&](const ast::Assign& assign) { use(*assign.variable); },
                        [&](const ast::Primitive& primitive) {
                          needs_evaluator_ |= prim_info(primitive.prim).has(prim_flags::Hosted);
                        },
                        [](const auto&) {}},
             node.form);
  const auto* call = std::get_if<ast::Call>(&node.form);
  const std::optional<PrimId> prim = call != nullptr ? ir::open_coded(*call) : std::nullopt;
  needs_evaluator_ |= prim && prim_info(*prim).has(prim_flags::Hosted);
  ast::for_each_part(node, [&](const ast::Node& part) {
    if (!prim || &part != call->callee) walk(part);
  });
}

ast::Program Linker::finish() {
  while (!unwalked_.empty()) {
    const Step step = taken_.emplace_back(unwalked_.back());
    unwalked_.pop_back();
    walk(*step.module->step(step.index).value);
  }
  std::ranges::sort(taken_, {}, &Step::rank);
  ast::Program program{.needs_evaluator = std::exchange(needs_evaluator_, false)};
  for (const Step& step : std::exchange(taken_, {})) {
    program.top_level.push_back(step.module->step(step.index));
  }
  return program;
}

}  // namespace jird
