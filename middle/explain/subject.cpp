#include "middle/explain/subject.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "frontend/expand/builder.h"
#include "frontend/typed/questions.h"

namespace jird::ir {
namespace {

constexpr size_t kMaxNameLength = 32;

// Adds the variables that are exported, by the module or by those nested in it.
void find_exports(const Module& module, std::unordered_set<const ast::Variable*>& exported) {
  for (const Export& item : module.exports()) {
    if (item.phase != 0) continue;
    if (const auto* variable = std::get_if<ast::Variable*>(&item.meaning))
      exported.insert(*variable);
    const auto* nested = std::get_if<Module*>(&item.meaning);
    if (nested != nullptr && (*nested)->parent == &module) find_exports(**nested, exported);
  }
}

std::vector<Module*> user_modules(Module& root) {
  std::vector<Module*> modules{&root};
  std::unordered_set<const Module*> seen{&root};
  for (size_t i = 0; i < modules.size(); ++i) {
    for (Module* imported : modules[i]->imported_modules()) {
      if (!imported->is_stdlib && seen.insert(imported).second) modules.push_back(imported);
    }
  }
  return modules;
}

}  // namespace

ast::Node* exposed_values(Module& module, ast::Store& store, Datums& datums) {
  const std::vector<Module*> modules = user_modules(module);
  std::unordered_set<const ast::Variable*> exported;
  for (const Module* part : modules) {
    if (part->path == module.path) find_exports(*part, exported);
  }
  const bool is_library = std::ranges::any_of(
      exported, [](const ast::Variable* variable) { return variable->name != "main"; });

  const Builder make(store, datums, {});
  Nodes values;
  for (Module* part : modules) {
    for (size_t i = 0; i < part->step_count(); ++i) {
      const ast::Binding& step = part->step(i);
      if (step.variable == nullptr) continue;
      // The program is taken to hold every write that could break the contract of a slot.
      const std::string& name = step.variable->name;
      const bool is_generated = !step.value->span;
      const bool is_exposed = exported.contains(step.variable)
                                  ? !(is_generated && name.ends_with("-set!"))
                                  : is_library && is_generated && name.starts_with("make-");
      if (is_exposed) values.push_back(make.reference(step.variable));
    }
  }
  return make.call(PrimId::list, std::move(values));
}

void drop_call_of_main(Module& module, LinkedProgram& program) {
  std::unordered_set<const ast::Variable*> exported;
  find_exports(module, exported);
  if (std::ranges::count(exported, "main", &ast::Variable::name) == 0) return;
  const ast::Binding& last = module.step(module.step_count() - 1);
  if (last.variable != nullptr) return;
  std::erase_if(program.top_level,
                [&](const ast::Binding& step) { return step.value == last.value; });
}

Subject::Subject(const SourceMap& sources, const SourceFile& file, const LinkedProgram& program)
    : sources_(sources), file_(file) {
  for (const ast::Binding& step : program.top_level) {
    const ast::Variable* variable = step.variable;
    if (variable != nullptr && variable->module->is_stdlib && !file.is_library) continue;
    if (contains(step.value->span)) survey(*step.value, false);
    if (variable == nullptr) continue;
    // The hidden parts of a procedure have its name on their lambdas.
    const auto* lambda = std::get_if<ast::Lambda>(&step.value->form);
    const std::string& name =
        lambda != nullptr && !lambda->name.empty() ? lambda->name : variable->name;
    const std::string& module = variable->module->id;
    procedures_[module.empty() ? variable->name : module + '#' + variable->name] = name;
    if (contains(step.value->span)) definitions_[step.value->span.begin] = {step.value->span, name};
  }
}

void Subject::survey(const ast::Node& node, bool is_in_entry) {
  is_in_entry |= node.claim != nullptr && node.claim->kind == ast::Claim::Kind::EntryCheck;
  if (is_in_entry && node.span) entry_places_.insert(node.span.begin);
  const auto* call = std::get_if<ast::Call>(&node.form);
  const auto* callee = call != nullptr ? std::get_if<ast::Reference>(&call->callee->form) : nullptr;
  if (callee != nullptr && callee->variable->name == kSpecialization && contains(node.span)) {
    chosen_.push_back(
        {node.span, "this call uses the specialization on " + describe(callee->variable->span)});
  }
  ast::for_each_part(node, [&](const ast::Node& part) { survey(part, is_in_entry); });
}

std::string Subject::procedure_at(const Function& function, Span span) const {
  const auto after = definitions_.upper_bound(span.begin);
  const bool is_inside =
      after != definitions_.begin() && span.end <= std::prev(after)->second.span.end;
  // The code of a macro lies in no definition, so the function has to tell.
  if (is_inside) return std::prev(after)->second.name;
  const auto known = procedures_.find(function.home);
  return known != procedures_.end() ? known->second : "";
}

std::string Subject::describe(Span span) const {
  const Location at = sources_.locate(span);
  return at.file == &file_ ? fmt::format("line {}", at.line)
                           : fmt::format("{}:{}", at.file->path, at.line);
}

void Subject::note_value(const ast::Node& node, ValueId value) {
  if (!contains(node.span)) return;
  std::string_view text = sources_.text_of(node.span);
  if (const auto* reference = std::get_if<ast::Reference>(&node.form)) {
    // One that a form introduced has the place of that form. In `a.b.c`, `b` stands for `a.b`.
    const std::string& name = reference->variable->name;
    const size_t step = text.find(name + '.');
    if (step != std::string_view::npos && text.find_first_of(" ()") == std::string_view::npos) {
      names_[value].insert_or_assign(node.span.begin, text.substr(0, step + name.size()));
      return;
    }
    if (text != name) {
      if (reference->variable->span.begin == node.span.begin) return;
      text = name;
    }
  }
  // The constants and the bindings that a form expands into have its place too.
  const bool is_literal = text.find_first_of("0123456789#'\"") == 0;
  if (std::holds_alternative<ast::Constant>(node.form) && !is_literal) return;
  if (std::holds_alternative<ast::Scope>(node.form)) return;
  if (text.size() > kMaxNameLength || text.find('\n') != std::string_view::npos) return;
  names_[value].try_emplace(node.span.begin, text);
}

std::string Subject::name_of(ValueId value, Span place) const {
  const auto found = names_.find(value);
  if (found == names_.end()) return "";
  const auto next = found->second.lower_bound(place.begin);
  if (next != found->second.end() && next->first < place.end) return std::string(next->second);
  return next == found->second.begin() ? "" : std::string(std::prev(next)->second);
}

}  // namespace jird::ir
