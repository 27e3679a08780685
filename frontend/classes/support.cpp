#include "frontend/classes/support.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace jird {
namespace {

constexpr SourceError<std::string, std::string> kUnknownOption{
    "unknown-option", "`{}` is not an option here; expected one of {}:"};
constexpr SourceError<std::string> kMissingValue{"missing-option-value",
                                                 "the option `{}:` needs a value"};

}  // namespace

bool is_literal(Expander& x, const Syntax* syntax, Value value) {
  return syntax->kind() == Syntax::Kind::Atom && x.datums[syntax->atom()] == value;
}

std::optional<std::string> keyword_name(Expander& x, const Syntax* syntax) {
  if (syntax->kind() != Syntax::Kind::Atom) return std::nullopt;
  if (!jird_is_kind(x.datums[syntax->atom()], JIRD_KEYWORD)) return std::nullopt;
  return x.datums.name(syntax->atom());
}

std::vector<std::pair<std::string, Syntax*>> parse_options(
    Expander& x, SyntaxList items, std::span<const std::string_view> known) {
  std::vector<std::pair<std::string, Syntax*>> options;
  for (size_t i = 0; i < items.size(); i += 2) {
    const std::optional<std::string> key = keyword_name(x, items[i]);
    if (!key || std::ranges::find(known, *key) == known.end()) {
      x.reject(kUnknownOption, items[i], key ? *key + ':' : x.store.describe(items[i]),
               fmt::to_string(fmt::join(known, ": ")));
    }
    if (i + 1 == items.size()) x.reject(kMissingValue, items[i], *key);
    options.emplace_back(*key, items[i + 1]);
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

ast::Node* find_method(Expander& x, Syntax* where, ast::Variable* object, Datum name,
                       ast::Node* after) {
  const Builder make = x.at(where);
  ast::Node* miss = library_value(x, "dispatch", "%required-method", where);
  return make.call(PrimId::method, {make.reference(object), make.constant(x.datums[name]),
                                    after != nullptr ? after : make.constant(JIRD_FALSE), miss});
}

}  // namespace jird
