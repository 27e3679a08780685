#include "frontend/top_level.h"

#include <algorithm>

#include "frontend/checker.h"
#include "frontend/expand/body.h"
#include "frontend/expand/suggestions.h"
#include "frontend/libraries/catalog.h"
#include "frontend/libraries/detour.h"
#include "frontend/libraries/gerbil_module.h"
#include "frontend/reader.h"
#include "runtime/ranges.h"

namespace jird {
namespace {

constexpr SourceError<std::string, std::string> kNeedsImport{
    "unbound", "`{}` is not defined; it needs (import {})"};

Module& new_interactive_module(Expander& x, Dialect dialect, Module* parent) {
  Module& module = x.libraries.new_module();
  module.name = "the top level";
  module.is_open = module.is_interactive = true;
  module.is_gerbil = dialect == Dialect::Gerbil;
  if (parent != nullptr) {
    module.parent = parent;
    module.prelude = parent->prelude;
    module.path = parent->path;
    module.add_import(*parent);
  }
  return module;
}

void set_prelude(Module& module, Module& prelude) {
  for (Module* phase : module.phases()) phase->prelude = &prelude;
}

// A definition is an assignment, so that one which never ran leaves nothing half done.
ast::Node* expand_open_form(Expander& x, Body& body, Syntax* form) {
  body.add(form);
  Steps steps = body.finish();
  if (body.has_errors()) throw FormRejected{};
  const Builder make = x.at(form);
  for (ast::Binding& step : steps) {
    step = {nullptr,
            step.variable != nullptr ? make.assign(step.variable, step.value) : step.value};
  }
  if (steps.empty() || body.ends_in_definition()) return make.let(steps, make.unspecified());
  ast::Node* result = steps.back().value;
  steps.pop_back();
  return make.let(std::move(steps), result);
}

// A form may have failed because it uses a macro that is not imported, and was taken for a call.
void forget_references(Expander& x, Module& module, size_t first) {
  while (module.bound_names().size() > first) {
    const Name* name = module.bound_names().back();
    if (module.find(name)->is_imported) return;
    module.unbind(name);
    if (const auto source = standard_module_exporting(x, name)) {
      x.diagnostics.report(kNeedsImport, {}, x.store.spelling(name), *source);
    }
  }
}

}  // namespace

std::optional<Value> compile_open_form(Expander& x, Module& module, Syntax* form) {
  const size_t first_new_name = module.bound_names().size();
  std::optional<Body> body;
  ast::Node* node = nullptr;
  const auto expand = [&] {
    const size_t errors_before = x.diagnostics.error_count();
    node = expand_open_form(x, body.emplace(x), form);
    run_checker(x, module, node, errors_before);
  };
  if (!detour(x, &module, expand)) {
    body->undo(module);
    if (module.is_interactive && module.phase == 0) {
      detour(x, &module, [&] { forget_references(x, module, first_new_name); });
    }
    return std::nullopt;
  }
  std::optional<Value> thunk;
  detour(x, nullptr, [&] { thunk = x.runner.compile(module, node); });
  return thunk;
}

TopLevel& default_top_level(Expander& x, Dialect dialect) {
  auto& levels = x.state<TopLevels>();
  std::optional<size_t>& position = dialect == Dialect::Gerbil ? levels.gerbil : levels.r7rs;
  if (!position) {
    position = levels.all.size();
    levels.all.emplace_back(x, dialect);
  }
  return levels.all[*position];
}

TopLevel::TopLevel(Expander& x, Dialect dialect, Module* parent)
    : x_(x), own_(&new_interactive_module(x, dialect, parent)), module_(own_) {}

void TopLevel::use_r7rs() {
  own_->is_gerbil = false;
  own_->prelude = nullptr;
}

Dialect TopLevel::dialect() const { return module_->is_gerbil ? Dialect::Gerbil : Dialect::R7rs; }

bool TopLevel::load_prelude() {
  if (module_->prelude != nullptr || module_->parent != nullptr) return true;
  const char* id = module_->is_gerbil ? "gerbil/core" : "jird/interaction";
  return detour(x_, nullptr,
                [&] { set_prelude(*module_, x_.libraries.load_internal(id, nullptr)); });
}

std::optional<TopLevel::Forms> TopLevel::read_file(const std::filesystem::path& path) {
  Forms forms;
  const bool succeeded = detour(x_, own_, [&] {
    forms = x_.libraries.files().read(path, dialect(), {}).forms;
    LoadPath& load_path = x_.libraries.load_path();
    load_path.add_first(path.parent_path());
    own_->path = canonical_or_same(path);
    SyntaxList rest = forms;
    const Header header = parse_header(x_, rest);
    forms.erase(forms.begin(), forms.end() - std::ssize(rest));
    if (header.prelude == nullptr) return;
    Module& prelude = load_named(x_, header.prelude);
    if (prelude.id == kR7rsPrelude) {
      use_r7rs();
    } else {
      set_prelude(*own_, prelude);
    }
  });
  return succeeded ? std::optional(std::move(forms)) : std::nullopt;
}

std::optional<TopLevel::Forms> TopLevel::read_text(std::string name, std::string text) {
  const SourceFile& file = x_.sources.add(std::move(name), std::move(text), false);
  return read_syntax(file, false, x_.datums.vm(), x_.store, x_.diagnostics, dialect());
}

std::optional<Value> TopLevel::compile(Syntax* form) {
  return load_prelude() ? compile_open_form(x_, *module_, form) : std::nullopt;
}

bool TopLevel::defines(std::string_view name) {
  // A name that was only referred to has no place.
  const Binding* binding = module_->find(x_.store.name(name));
  return binding != nullptr && binding->span;
}

std::string TopLevel::advice(std::string_view name) {
  Diagnostic error{};
  detour(x_, module_,
         [&] { suggest_binding(x_, x_.store.atom(intern(x_.datums.vm(), name), {}), error); });
  if (!error.notes.empty()) return error.notes[0].message;
  return error.message.empty() ? "" : error.message.substr(std::string_view("; ").size());
}

std::vector<std::string> TopLevel::names() {
  std::vector<std::string> names;
  load_prelude();
  detour(x_, module_, [&] {
    for (const Name* name : names_in_reach(x_)) names.push_back(x_.store.spelling(name));
  });
  sort_unique(names);
  return names;
}

void TopLevel::enter(Module* other) {
  if (other == nullptr) {
    module_ = own_;
    return;
  }
  module_ = &new_interactive_module(x_, other->is_gerbil ? Dialect::Gerbil : Dialect::R7rs, other);
  if (module_->prelude == nullptr) module_->prelude = own_->prelude;
}

std::string TopLevel::module_name() const { return module_ == own_ ? "" : module_->parent->id; }

}  // namespace jird
