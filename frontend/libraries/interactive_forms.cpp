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

void reload(Expander& x, const Form& form, Body& body) {
  require_interactive(x, form);
  Module& top = x.environment.module();
  for (Syntax* name : form.operands) {
    Module& module = reload_named(x, name);
    for (const Module* old : top.imported_modules()) {
      if (old != &module && old->path == module.path && old->id == module.id) {
        redirect(x, body, *old, module, name);
      }
    }
    bind_imports(x, {&module, top.phase, module.exports()}, name);
  }
}

void enter(Expander& x, const Form& form, Body& /*body*/) {
  require_interactive(x, form);
  TopLevel* session = x.state<TopLevels>().session;
  if (session == nullptr) x.reject(kNotInteractive, form.syntax, x.keyword_of(form.syntax));
  Module* module = is_atom(x, form[0], JIRD_FALSE) ? nullptr : &load_named(x, form[0]);
  if (module != nullptr) bind_imports(x, {module, x.environment.module().phase, {}}, form[0]);
  session->enter(module);
}

constexpr std::array kInteractiveForms{
    CoreForm{"reload", reload, 0, kMany, "(reload module ...)",
             "Reads modules again, runs them and imports them. It is for the REPL."},
    CoreForm{"reload!", reload, 1, 1, "(reload! module)", "As `reload`, for one module."},
    CoreForm{"enter!", enter, 1, 1, "(enter! module) or (enter! #f)",
             "Goes on with all the names of a module, or returns. It is for the REPL."},
};

}  // namespace

CoreForms interactive_forms() { return kInteractiveForms; }

}  // namespace jird
