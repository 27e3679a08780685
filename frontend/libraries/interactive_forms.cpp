#include "frontend/libraries/interactive_forms.h"

#include <array>

#include "frontend/expand/body.h"
#include "frontend/libraries/imports.h"
#include "frontend/libraries/libraries.h"
#include "frontend/libraries/shapes.h"
#include "frontend/top_level.h"

namespace jird {
namespace {

constexpr SourceError<std::string> kNotInteractive{
    "not-interactive", "`{}` works only at the top level of a script or of the REPL"};

void require_interactive(Expander& x, const Form& form) {
  if (!x.environment.module().is_interactive || x.environment.here().depth != 0) {
    x.reject(kNotInteractive, form.syntax, x.keyword_of(form.syntax));
  }
}

// Code that was compiled against the old module comes to use the new definitions.
void redirect(Expander& x, Body& body, const Module& old, const Module& fresh, Syntax* where) {
  for (const auto& [name, binding] : old.bindings()) {
    const auto* from = std::get_if<ast::Variable*>(&binding.meaning);
    const Binding* now = from != nullptr && !binding.is_imported ? fresh.find(name) : nullptr;
    const auto* to = now != nullptr ? std::get_if<ast::Variable*>(&now->meaning) : nullptr;
    if (to == nullptr) continue;
    body.add_effect([make = x.at(where), from = *from, to = *to] {
      return make.assign(from, make.reference(to));
    });
  }
}

// The modules that `reload` has replaced.
struct Forgotten : std::vector<const Module*> {};

void reload(Expander& x, const Form& form, Body& body) {
  require_interactive(x, form);
  for (Syntax* name : form.operands) {
    const size_t loaded_before = x.libraries.modules().size();
    Module* module = &load_named(x, name);
    const bool was_loaded = x.libraries.modules().size() == loaded_before;
    if (was_loaded && !module->is_stdlib && module->parent == nullptr && !module->path.empty()) {
      x.libraries.forget(*module);
      x.state<Forgotten>().push_back(module);
      module = &load_named(x, name);
    }
    bind_imports(x, {module, x.environment.module().phase, module->exports()}, name);
    for (const Module* old : x.state<Forgotten>()) {
      if (old->path == module->path) redirect(x, body, *old, *module, name);
    }
  }
}

void enter(Expander& x, const Form& form, Body& /*body*/) {
  require_interactive(x, form);
  TopLevel* session = x.state<TopLevels>().session;
  if (session == nullptr) x.reject(kNotInteractive, form.syntax, x.keyword_of(form.syntax));
  Module* module = is_atom(x, form[0], JIRD_FALSE) ? nullptr : &load_named(x, form[0]);
  if (module != nullptr) x.environment.module().add_import(*module);
  session->enter(module);
}

constexpr std::array kForms{
    CoreForm{"reload", reload, 0, CoreForm::kMany, "(reload module ...)"},
    CoreForm{"reload!", reload, 1, 1, "(reload! module)"},
    CoreForm{"enter!", enter, 1, 1, "(enter! module) or (enter! #f)"},
};

}  // namespace

CoreForms interactive_forms() { return kForms; }

}  // namespace jird
