#include "frontend/expand/environment.h"

#include <algorithm>

namespace jird {

Environment::Scope::Scope(Environment& environment)
    : environment_(environment),
      outer_(environment.here_),
      first_bound_(environment.bound_.size()) {
  ++environment.here_.depth;
}

Environment::Scope::~Scope() {
  for (auto& bound = environment_.bound_; bound.size() > first_bound_; bound.pop_back()) {
    environment_.locals_[bound.back()->id].pop_back();
  }
  environment_.here_ = outer_;
}

const Environment::Local* Environment::find_local(const Name* name, uint32_t depth) const {
  if (name->id >= locals_.size()) return nullptr;
  const std::vector<Local>& locals = locals_[name->id];
  const auto deeper = std::ranges::upper_bound(locals, depth, {}, &Local::depth);
  return deeper == locals.begin() ? nullptr : &*std::prev(deeper);
}

Binding Environment::resolve(const Name* name, Context context) const {
  for (;;) {
    if (const Local* local = find_local(name, context.depth)) return local->binding;
    for (const Module* module = context.module; module != nullptr; module = module->parent) {
      if (const Binding* binding = module->find(name)) return *binding;
    }
    if (name->mark == nullptr) {
      const Module* prelude = context.module->prelude;
      const Meaning* meaning = prelude == nullptr ? nullptr : prelude->find_export(name);
      return meaning == nullptr ? Binding() : Binding{*meaning, {}, true};
    }
    context = name->mark->definition;
    name = name->unmarked;
  }
}

bool Environment::same_meaning(const Name* name, const Name* other, Context context) const {
  const Meaning meaning = resolve(name).meaning;
  if (meaning != resolve(other, context).meaning) return false;
  return !std::holds_alternative<Unbound>(meaning) || name->symbol == other->symbol;
}

const Binding* Environment::find_innermost(const Name* name) const {
  if (here_.depth == 0) return module().find(name);
  const Local* local = find_local(name, here_.depth);
  return local != nullptr && local->depth == here_.depth ? &local->binding : nullptr;
}

void Environment::bind(const Name* name, Binding binding) {
  if (here_.depth == 0) {
    module().bind(name, binding);
    return;
  }
  if (name->id >= locals_.size()) locals_.resize(name->id + 1);
  locals_[name->id].push_back({here_.depth, binding});
  bound_.push_back(name);
}

std::vector<const Name*> Environment::visible_names() const {
  std::vector<const Name*> names = bound_;
  for (const auto& [name, binding] : module().bindings()) names.push_back(name);
  std::erase_if(names, [](const Name* name) { return name->mark != nullptr; });
  return names;
}

}  // namespace jird
