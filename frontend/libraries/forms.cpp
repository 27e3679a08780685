// The forms that declare: what a module imports and exports, and the modules inside it.
#include <array>
#include <utility>

#include "frontend/expand/body.h"
#include "frontend/libraries/gerbil_module.h"
#include "frontend/libraries/imports.h"
#include "frontend/libraries/libraries.h"

namespace jird {
namespace {

constexpr SourceError<std::string> kNotTopLevel{"not-top-level",
                                                "`{}` may stand only at the top level of a module"};

void require_top_level(Expander& x, const Form& form) {
  if (x.environment.here().depth != 0) {
    x.reject(kNotTopLevel, form.syntax, x.spelling(form.syntax->car()));
  }
}

void declare_imports(Expander& x, const Form& form, Body& /*body*/) {
  require_top_level(x, form);
  if (import_into_module(x, form.syntax)) return;
  declarations(x).import_failed = true;
  throw FormRejected{};
}

void declare_exports(Expander& x, const Form& form, Body& /*body*/) {
  require_top_level(x, form);
  const Module& module = x.environment.module();
  if (module.is_interactive) return;
  for (Syntax* set : form.operands) declarations(x).exports.push_back({set, module.phase});
}

void define_module(Expander& x, const Form& form, Body& body) {
  require_top_level(x, form);
  Module& outer = x.environment.module();
  const std::string name = x.spelling(x.parse_identifier(form[0]));
  Module& module = x.libraries.new_module();
  module.id = module.name_space = outer.id.empty() ? name : outer.id + "~" + name;
  module.name = name;
  module.is_stdlib = outer.is_stdlib;
  module.is_gerbil = true;
  module.path = outer.path;
  module.parent = &outer;
  module.prelude = outer.prelude;

  const Expander::Nesting nesting(x, form.syntax);
  x.environment.enter(&module);
  const bool succeeded = Expander::attempt([&] { expand_gerbil_body(x, form.from(1)); });
  x.environment.enter(&outer);
  body.define_keyword(form[0], succeeded ? Meaning(&module) : Broken{});
}

constexpr size_t kMany = CoreForm::kMany;
constexpr std::array kForms{
    CoreForm{"import", declare_imports, 0, kMany, "(import set ...)"},
    CoreForm{"export", declare_exports, 0, kMany, "(export set ...)"},
    CoreForm{"module", define_module, 1, kMany, "(module name form ...)"},
};

}  // namespace

CoreFormList module_forms() {
  CoreFormList forms;
  for (const CoreForm& form : kForms) forms.push_back(&form);
  return forms;
}

}  // namespace jird
