// The forms that declare: what a module imports and exports, and the modules inside it.
#include <array>
#include <filesystem>

#include "frontend/expand/body.h"
#include "frontend/foreign/forms.h"
#include "frontend/libraries/define_library.h"
#include "frontend/libraries/features.h"
#include "frontend/libraries/gerbil_module.h"
#include "frontend/libraries/imports.h"
#include "frontend/libraries/interactive_forms.h"
#include "frontend/libraries/libraries.h"
#include "frontend/libraries/shapes.h"
#include "runtime/text/string.h"

namespace jird {
namespace {

constexpr SourceError<std::string> kNotTopLevel{"not-top-level",
                                                "`{}` may stand only at the top level of a module"};
constexpr SourceError<size_t> kNestedTooDeep{"too-deep", "modules are nested more than {} deep"};

constexpr size_t kMaxNesting = 100;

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
  size_t depth = 0;
  for (const Module* around = &outer; around != nullptr; around = around->parent) ++depth;
  if (depth > kMaxNesting) x.reject(kNestedTooDeep, form.syntax, kMaxNesting);
  Module& module = x.libraries.new_module();
  module.id = module.name_space = outer.id.empty() ? name : outer.id + "~" + name;
  module.name = name;
  module.is_stdlib = outer.is_stdlib;
  module.is_gerbil = true;
  module.path = outer.path;
  module.parent = &outer;
  module.prelude = outer.prelude;

  x.spend(Work::Compilation);
  const Expander::SavedBudget budget(x);
  x.environment.enter(&module);
  const bool succeeded = Expander::attempt([&] { expand_gerbil_body(x, form.from(1)); });
  x.environment.enter(&outer);
  body.define_keyword(form[0], succeeded ? Meaning(&module) : Broken{});
}

// In a file, the library is the module.
void define_library(Expander& x, const Form& form, Body& /*body*/) {
  require_top_level(x, form);
  if (x.environment.module().is_interactive) {
    load_named(x, x.libraries.declare(form.syntax));
  } else if (!Expander::attempt([&] { expand_library(x, form.syntax); })) {
    declarations(x).import_failed = true;
  }
}

void define_externs(Expander& x, const Form& form, Body& body) {
  std::string space = x.environment.module().name_space;
  for (size_t i = 0; i < form.size(); ++i) {
    if (keyword_name(x, form[i]) == "namespace" && i + 1 < form.size()) {
      space = parse_prefix(x, form[++i]);
      continue;
    }
    Syntax* id = form[i];
    std::string global;
    if (id->is_identifier()) {
      global = (space.empty() ? "" : space + "#") + x.spelling(id);
    } else {
      const auto parts = x.parse_list(id, "a name, or (name global-name)", 2, 2);
      id = x.parse_identifier(parts[0]);
      global = x.spelling(x.parse_identifier(parts[1]));
    }
    define_extern(x, body, id, global);
  }
}

void provide_features(Expander& /*x*/, const Form& form, Body& body) {
  for (Syntax* id : form.operands) body.define_keyword(id, &kProvidedFeature);
}

ast::Node* expand_this_source_file(Expander& x, const Form& form) {
  const Span span = first_use(form.syntax)->span();
  std::error_code error;
  const std::filesystem::path path =
      std::filesystem::canonical(span ? x.sources.file_of(span).path : "", error);
  return x.at(form.syntax).constant(error ? JIRD_FALSE : make_string(x.datums.vm(), path.string()));
}

constexpr std::array kModuleForms{
    CoreForm{
        "import", declare_imports, 0, kMany, "(import set ...)",
        "Makes the exports of modules visible. A set is a module, or a form such as `only-in`."},
    CoreForm{
        "export", declare_exports, 0, kMany, "(export set ...)",
        "Offers names to the modules that import this one. `#t` stands for all that it defines."},
    CoreForm{"module", define_module, 1, kMany, "(module name form ...)",
             "Defines a nested module, which sees the names before it."},
    CoreForm{"%define-library", define_library, 1, kMany, "(define-library name declaration ...)",
             "Defines an R7RS library."},
    CoreForm{"extern", define_externs, 0, kMany, "(extern namespace: name name ...)",
             "Binds names to the definitions of the module with that namespace, exported or not."},
    CoreForm{"provide", provide_features, 0, kMany, "(provide feature ...)",
             "Adds features, for `cond-expand` and `require`."},
    CoreForm{"this-source-file", expand_this_source_file, 0, 0, "(this-source-file)",
             "The absolute path of the file in which it stands."},
};

}  // namespace

CoreFormList module_forms() {
  CoreFormList forms{&kProvidedFeature};
  for (const CoreForms table :
       {CoreForms(kModuleForms), interactive_forms(), gambit_forms(), c_forms()}) {
    for (const CoreForm& form : table) forms.push_back(&form);
  }
  return forms;
}

}  // namespace jird
