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
    next->name_space = name_space;
    next->is_stdlib = is_stdlib;
    next->is_gerbil = is_gerbil;
    next->is_open = true;
    next->is_interactive = is_interactive;
    next->phase = phase + (goes_up ? 1 : -1);
    next->path = path;
    next->parent = parent == nullptr ? nullptr : &parent->at_phase(next->phase);
    next->prelude = prelude;
    next->home_phase_ = &home_phase();
    (goes_up ? next->below_ : next->above_) = this;
  }
  return next->at_phase(wanted);
}

Module& Module::home_phase() { return home_phase_ == nullptr ? *this : *home_phase_; }

std::vector<Module*> Module::phases() {
  Module* lowest = this;
  while (lowest->below_ != nullptr) lowest = lowest->below_;
  std::vector<Module*> all;
  for (Module* next = lowest; next != nullptr; next = next->above_) all.push_back(next);
  return all;
}

const Binding* Module::find(const Name* wanted) const {
  if (const auto found = bindings_.find(wanted); found != bindings_.end()) return &found->second;
  if (has_all_bindings_) return nullptr;
  const std::optional<Binding> saved = saved_->find(wanted);
  return saved ? &bindings_.emplace(wanted, *saved).first->second : nullptr;
}

void Module::bind(const Name* bound, Binding binding) {
  if (bindings_.insert_or_assign(bound, binding).second) bound_names_.push_back(bound);
}

void Module::unbind(const Name* bound) {
  if (bindings_.erase(bound) == 0) return;
  bound_names_.erase(std::find(bound_names_.rbegin(), bound_names_.rend(), bound).base() - 1);
}

const std::unordered_map<const Name*, Binding>& Module::bindings() const {
  if (!has_all_bindings_) {
    for (const auto& entry : saved_->bindings()) bindings_.insert(entry);
    has_all_bindings_ = true;
  }
  return bindings_;
}

const Meaning* Module::find_export(const Name* wanted) const {
  if (const auto found = exported_.find(wanted); found != exported_.end()) return &found->second;
  if (saved_ == nullptr) return nullptr;
  const std::optional<Meaning> saved = saved_->find_export(wanted);
  return saved ? &exported_.emplace(wanted, *saved).first->second : nullptr;
}

const std::vector<Export>& Module::exports() const {
  if (!has_all_exports_) {
    const std::vector<Export> saved = saved_->exports();
    exports_.insert(exports_.begin(), saved.begin(), saved.end());
    has_all_exports_ = true;
  }
  return exports_;
}

void Module::add_export(const Export& item) {
  if (item.phase == 0) exported_.emplace(item.name, item.meaning);
  exports_.push_back(item);
}

const std::vector<Module*>& Module::imported_modules() const {
  if (!has_all_imports_) {
    imports_ = saved_->imports();
    has_all_imports_ = true;
  }
  return imports_;
}

void Module::add_import(Module& imported) {
  if (&imported != this && std::ranges::count(imported_modules(), &imported) == 0) {
    imports_.push_back(&imported);
  }
}

ast::Variable* Module::variable(size_t index) const {
  if (variables_[index] == nullptr) variables_[index] = saved_->variable(index);
  return variables_[index];
}

const std::vector<ast::Variable*>& Module::defined_variables() const {
  for (size_t i = 0; i < variables_.size(); ++i) variables_[i] = variable(i);
  return variables_;
}

void Module::add_variable(ast::Variable& variable) {
  variable.module = this;
  variable.index = variables_.size();
  variable.assigned |= is_open;
  variables_.push_back(&variable);
}

ast::Facts& Module::facts(uint32_t index) {
  const auto [entry, is_new] = facts_.try_emplace(index);
  ast::Facts& facts = entry->second;
  if (is_new && index < saved_variable_count_) facts = saved_->facts(index);
  return facts;
}

const ast::Binding& Module::step_head(size_t index) const {
  std::optional<ast::Binding>& head = steps_[index];
  if (!head) head = saved_->step_head(index);
  return *head;
}

const ast::Binding& Module::step(size_t index) {
  if (ast::Binding head = step_head(index); head.value == nullptr) {
    head.value = saved_->step_value(index);
    steps_[index] = head;
  }
  return step_head(index);
}

size_t Module::add_syntax_constant(Syntax* syntax) {
  syntax_constants_.push_back(syntax);
  return syntax_constants_.size() - 1;
}

Syntax* Module::syntax_constant(size_t index) {
  if (syntax_constants_[index] == nullptr)
    syntax_constants_[index] = saved_->syntax_constant(index);
  return syntax_constants_[index];
}

void Module::read_lazily(SavedParts& saved, SavedParts::Counts counts) {
  saved_ = &saved;
  has_all_bindings_ = has_all_exports_ = has_all_imports_ = false;
  saved_variable_count_ = counts.variables;
  variables_.resize(counts.variables);
  steps_.resize(counts.steps);
  syntax_constants_.resize(counts.syntax_constants);
}

}  // namespace jird
