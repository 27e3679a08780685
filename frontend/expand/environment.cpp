#include "frontend/expand/environment.h"

#include <algorithm>

#include "frontend/expand/macro.h"

namespace jird {
namespace {

// A longer chain of aliases is taken for a cycle.
constexpr size_t kMaxAliases = 1000;

Context in_definition(const Mark& mark, int phase) {
  return {&mark.definition.module->at_phase(phase - mark.shift), mark.definition.depth};
}

// What the templates of a macro's helpers may name: the helpers' `for-template` imports.
const Binding* find_for_template(const Name* name, Module& home) {
  if (home.is_stdlib || !home.is_gerbil) return nullptr;
  for (Module* helper : home.at_phase(home.phase + 1).imported_modules()) {
    if (const Binding* binding = helper->at_phase(helper->phase - 1).find(name)) return binding;
  }
  return nullptr;
}

}  // namespace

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

Environment::NextPhase::NextPhase(Environment& environment)
    : environment_(environment),
      outer_below_(std::exchange(environment.below_, environment.here_)) {
  Module*& module = environment.here_.module;
  module = &module->at_phase(module->phase + 1);
}

Environment::NextPhase::~NextPhase() {
  environment_.here_ = std::exchange(environment_.below_, outer_below_);
}

Context Environment::template_context() const {
  return module().phase > 0 && below_.module != nullptr ? below_ : Context{here_.module, 0};
}

const Environment::Local* Environment::find_local(const Name* name, Context context) const {
  if (name->id >= locals_.size()) return nullptr;
  const std::vector<Local>& locals = locals_[name->id];
  auto local = std::ranges::upper_bound(locals, context.depth, {}, &Local::depth);
  while (local != locals.begin()) {
    if ((--local)->module == context.module) return &*local;
  }
  return nullptr;
}

Binding Environment::find(const Name* name, Context context) const {
  const bool is_introduced = name->mark != nullptr;
  for (;;) {
    if (const Local* local = find_local(name, context)) return local->binding;
    for (const Module* module = context.module; module != nullptr; module = module->parent) {
      if (const Binding* binding = module->find(name)) return *binding;
    }
    if (name->mark == nullptr) break;
    context = in_definition(*name->mark, context.module == nullptr ? 0 : context.module->phase);
    name = name->unmarked;
  }
  const Module* prelude = context.module == nullptr ? nullptr : context.module->prelude;
  const Meaning* meaning = prelude == nullptr ? nullptr : prelude->find_export(name);
  if (meaning != nullptr) return {*meaning, {}, true};
  const Binding* binding = is_introduced ? find_for_template(name, *context.module) : nullptr;
  return binding == nullptr ? Binding() : *binding;
}

Binding Environment::resolve(const Name* name, Context context) const {
  bool is_imported = false;
  for (size_t aliases = 0; aliases < kMaxAliases; ++aliases) {
    Binding binding = find(name, context);
    is_imported = binding.is_imported |= is_imported;
    const auto* macro = std::get_if<const Macro*>(&binding.meaning);
    if (macro == nullptr || (*macro)->recipe().kind != &kAliasKind) return binding;
    name = (*macro)->recipe().source->name();
    context = (*macro)->definition();
  }
  return {};
}

bool Environment::same_meaning(const Name* name, const Name* other, Context context) const {
  const Meaning meaning = resolve(name).meaning;
  if (meaning != resolve(other, context).meaning) return false;
  return !std::holds_alternative<Unbound>(meaning) || name->symbol == other->symbol;
}

const Binding* Environment::find_innermost(const Name* name) const {
  if (here_.depth == 0) return module().find(name);
  const Local* local = find_local(name, here_);
  return local != nullptr && local->depth == here_.depth ? &local->binding : nullptr;
}

void Environment::bind(const Name* name, Binding binding) {
  if (here_.depth == 0) {
    module().bind(name, binding);
    return;
  }
  if (name->id >= locals_.size()) locals_.resize(name->id + 1);
  locals_[name->id].push_back({here_.depth, here_.module, binding});
  bound_.push_back(name);
}

std::vector<const Name*> Environment::visible_names() const {
  std::vector<const Name*> names = bound_;
  for (const auto& [name, binding] : module().bindings()) names.push_back(name);
  std::erase_if(names, [](const Name* name) { return name->mark != nullptr; });
  return names;
}

}  // namespace jird
