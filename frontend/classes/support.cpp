#include "frontend/classes/support.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <stdexcept>

#include "frontend/libraries/shapes.h"

namespace jird {
namespace {

constexpr SourceError<std::string, std::string> kUnknownOption{
    "unknown-option", "`{}` is not an option here; expected one of {}:"};
constexpr SourceError<std::string> kMissingValue{"missing-option-value",
                                                 "the option `{}:` needs a value"};

}  // namespace

std::vector<std::pair<std::string, Syntax*>> parse_options(
    Expander& x, SyntaxList items, std::span<const std::string_view> known) {
  std::vector<std::pair<std::string, Syntax*>> options;
  for (size_t i = 0; i < items.size(); i += 2) {
    const std::string key = keyword_name(x, items[i]);
    if (std::ranges::find(known, key) == known.end()) {
      x.reject(kUnknownOption, items[i], key.empty() ? x.store.describe(items[i]) : key + ':',
               fmt::to_string(fmt::join(known, ": ")));
    }
    if (i + 1 == items.size()) x.reject(kMissingValue, items[i], key);
    options.emplace_back(key, items[i + 1]);
  }
  return options;
}

ast::Node* call_primitive(const Builder& make, std::string_view name, Nodes args) {
  const std::optional<PrimId> prim = find_prim(name);
  if (!prim) throw std::logic_error("there is no primitive " + std::string(name));
  return make.call(*prim, std::move(args));
}

ast::Node* library_value(Expander& x, std::string_view module, std::string_view name,
                         Syntax* where) {
  return x.expand_reference(x.library_name("gerbil/core/" + std::string(module), name, where));
}

Syntax* without_place(Expander& x, Syntax* form) {
  return x.store.pair(form->car(), form->cdr(), {});
}

void add_definition(Expander& x, Syntax* definition, Body& body) {
  const CoreForm& def = *x.expand_macros(definition);
  std::get<CoreForm::Definition>(def.expand)(x, x.parse(definition, def), body);
}

// Its spec is as runtime/classes/record_type.h describes it.
ast::Node* make_final_struct(Expander& x, const Builder& make, FinalStruct parts) {
  Vm* vm = x.datums.vm();
  const auto property = [&](std::string_view key) {
    return make_pair(vm, intern_keyword(vm, key), JIRD_TRUE);
  };
  std::vector<Value> spec{parts.name, parts.id,           parts.slots,
                          JIRD_FALSE, property("struct"), property("final")};
  if (parts.is_transparent) spec.push_back(property("transparent"));
  return make.call(PrimId::class_type, {make.constant(make_list(vm, spec)),
                                        make.call(PrimId::list, std::move(parts.supers))});
}

ast::Node* find_method(Expander& x, Syntax* where, ast::Variable* object, Datum name,
                       ast::Node* after) {
  const Builder make = x.at(where);
  ast::Node* miss = library_value(x, "dispatch", "%required-method", where);
  return make.call(PrimId::method, {make.reference(object), make.constant(x.datums[name]),
                                    after != nullptr ? after : make.constant(JIRD_FALSE), miss});
}

}  // namespace jird
