#include "frontend/module.h"

#include <algorithm>

namespace jird {

Module& Module::at_phase(int wanted) {
  if (wanted == phase) return *this;
  const bool goes_up = wanted > phase;
  Module*& next = goes_up ? above_ : below_;
  if (next == nullptr) {
    next = made_phases_.emplace_back(std::make_unique<Module>()).get();
    next->id = id;
    next->name = name;
    next->is_stdlib = is_stdlib;
    next->is_gerbil = is_gerbil;
    next->is_open = true;
    next->is_interactive = is_interactive;
    next->phase = phase + (goes_up ? 1 : -1);
    next->path = path;
    next->parent = parent == nullptr ? nullptr : &parent->at_phase(next->phase);
    next->prelude = prelude;
    (goes_up ? next->below_ : next->above_) = this;
  }
  return next->at_phase(wanted);
}

const Binding* Module::find(const Name* wanted) const {
  const auto found = bindings_.find(wanted);
  return found == bindings_.end() ? nullptr : &found->second;
}

void Module::bind(const Name* bound, Binding binding) {
  bindings_.insert_or_assign(bound, binding);
}

const std::unordered_map<const Name*, Binding>& Module::bindings() const { return bindings_; }

const Meaning* Module::find_export(const Name* wanted) const {
  const auto found = export_positions_.find(wanted);
  return found == export_positions_.end() ? nullptr : &exports_[found->second].meaning;
}

const std::vector<Export>& Module::exports() const { return exports_; }

void Module::add_export(const Export& item) {
  if (item.phase == 0) export_positions_.emplace(item.name, exports_.size());
  exports_.push_back(item);
}

void Module::add_import(Module& imported) {
  if (&imported != this && std::ranges::count(imports, &imported) == 0)
    imports.push_back(&imported);
}

void Module::add_variable(ast::Variable& variable) {
  variable.module = this;
  variable.index = variables.size();
  variable.assigned |= is_open;
  variables.push_back(&variable);
}

const ast::Binding& Module::step(size_t index) { return steps_[index]; }

size_t Module::add_syntax_constant(Syntax* syntax) {
  syntax_constants_.push_back(syntax);
  return syntax_constants_.size() - 1;
}

Syntax* Module::syntax_constant(size_t index) { return syntax_constants_[index]; }

}  // namespace jird
