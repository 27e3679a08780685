// The forms behind :std/test.
#include <array>
#include <filesystem>

#include "frontend/gerbil/testing.h"
#include "frontend/libraries/libraries.h"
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

// A list that pairs the name of each variable that a file exports with its value.
ast::Node* expand_exported_values(Expander& x, const Form& form) {
  const std::filesystem::path path = x.parse_string(form[0], "a file name in a string");
  Module& module = x.libraries.load_file(path, form[0]);
  x.environment.module().add_import(module);
  const Builder make = x.at(form.syntax);
  Nodes entries;
  for (const auto& [name, meaning, phase] : module.exports()) {
    const auto* variable = std::get_if<ast::Variable*>(&meaning);
    if (variable == nullptr || phase != 0) continue;
    entries.push_back(make.call(
        PrimId::cons, {make.constant(x.datums[name->symbol]), make.reference(*variable)}));
  }
  return make.call(PrimId::list, std::move(entries));
}

constexpr std::array kForms{
    CoreForm{"%place-of", expand_place_of, 1, 1, "(%place-of datum)"},
    CoreForm{"%exported-values", expand_exported_values, 1, 1, "(%exported-values file)"},
};

}  // namespace

CoreForms testing_forms() { return kForms; }

}  // namespace jird
