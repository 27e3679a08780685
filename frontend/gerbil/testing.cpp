// The forms behind :std/test.
#include <array>
#include <filesystem>

#include "frontend/expand/body.h"
#include "frontend/gerbil/testing.h"
#include "frontend/libraries/detour.h"
#include "frontend/libraries/gerbil_module.h"
#include "runtime/text/string.h"

namespace jird {
namespace {

// The file and line of a datum, in a string.
ast::Node* expand_place_of(Expander& x, const Form& form) {
  std::string place = "?";
  if (x.sources.is_user_code(form[0]->span())) {
    const Location location = x.sources.locate(form[0]->span());
    place = fmt::format("{}:{}", location.file->path, location.line);
  }
  return x.at(form.syntax).constant(make_string(x.datums.vm(), place));
}

// A list that pairs the name of each variable or primitive that a file exports with its value.
ast::Node* expand_exported_values(Expander& x, const Form& form) {
  const std::filesystem::path path = x.parse_string(form[0], "a file name in a string");
  Module& module = x.libraries.load_file(path, form[0]);
  x.environment.module().add_import(module);
  const Builder make = x.at(form.syntax);
  Nodes entries;
  for (const auto& [name, meaning, phase] : module.exports()) {
    const auto* variable = std::get_if<ast::Variable*>(&meaning);
    const auto* prim = std::get_if<PrimId>(&meaning);
    if ((variable == nullptr && prim == nullptr) || phase != 0) continue;
    ast::Node* value = prim != nullptr ? make.primitive(*prim) : make.reference(*variable);
    entries.push_back(make.call(PrimId::cons, {make.constant(x.datums[name->symbol]), value}));
  }
  return make.call(PrimId::list, std::move(entries));
}

// A thunk whose certain failure is no mistake.
ast::Node* expand_failing_thunk(Expander& x, const Form& form) {
  ast::Node* thunk =
      x.at(form.syntax).lambda({}, false, expand_body(x, form.operands, form.syntax));
  std::get<ast::Lambda>(thunk->form).expects_failure = true;
  return thunk;
}

// The names of the errors and warnings that the forms would get as a nested module.
ast::Node* expand_diagnostics_of(Expander& x, const Form& form) {
  Module& outer = x.environment.module();
  Module& module = x.libraries.new_module();
  module.name = "diagnostics-of";
  module.is_gerbil = true;
  module.path = outer.path;
  module.parent = &outer;
  module.prelude = outer.prelude;
  const size_t first = x.diagnostics.pending().size();
  detour(x, &module, [&] { expand_gerbil_body(x, form.operands); });
  std::vector<Value> names;
  for (const Diagnostic& diagnostic : x.diagnostics.withdraw(first)) {
    names.push_back(intern(x.datums.vm(), diagnostic.name));
  }
  return x.at(form.syntax).constant(make_list(x.datums.vm(), names));
}

constexpr std::array kTestingForms{
    CoreForm{"%failing-thunk", expand_failing_thunk, 1, 1, "(%failing-thunk expression)"},
    CoreForm{"%diagnostics-of", expand_diagnostics_of, 0, kMany, "(%diagnostics-of form ...)"},
    CoreForm{"%place-of", expand_place_of, 1, 1, "(%place-of datum)"},
    CoreForm{"%exported-values", expand_exported_values, 1, 1, "(%exported-values file)"},
};

}  // namespace

CoreForms testing_forms() { return kTestingForms; }

}  // namespace jird
