#include <algorithm>
#include <array>
#include <unordered_set>

#include "frontend/classes/annotation.h"
#include "frontend/classes/class_info.h"
#include "frontend/classes/support.h"
#include "frontend/libraries/shapes.h"

namespace jird {
namespace {

constexpr SourceError<std::string> kDuplicateSlot{"duplicate-slot", "the slot `{}` appears twice"};

// The last is for the library: it makes a class of built-in values, which are no `:object`.
constexpr auto kClassOptions =
    std::to_array<std::string_view>({"struct", "final", "transparent", "print", "equal",
                                     "constructor", "metaclass", "name", "id", "system"});

// name, or (name [default] contract ...), or (name contract ... := default)
SlotDeclaration parse_slot(Expander& x, Syntax* slot) {
  if (slot->is_identifier()) return {slot};
  const auto parts = x.parse_list(slot, "a slot: name, (name default) or (name : Type)", 1);
  SlotDeclaration declared{x.parse_identifier(parts[0])};
  SyntaxList rest = SyntaxList(parts).subspan(1);
  if (rest.size() >= 2 && x.store.is_spelled(rest[rest.size() - 2], ":=")) {
    declared.default_value = rest.back();
    rest = rest.first(rest.size() - 2);
  } else if (!rest.empty() && !starts_contract(x, rest[0])) {
    declared.default_value = rest[0];
    rest = rest.subspan(1);
  }
  if (!rest.empty()) parse_contract(x, rest);
  declared.contract.assign(rest.begin(), rest.end());
  return declared;
}

void check_option(Expander& x, const std::string& key, Syntax* value) {
  if (key == "constructor" || key == "name" || key == "id") x.parse_identifier(value);
  if ((key == "print" || key == "equal") && !is_atom(x, value, JIRD_TRUE)) {
    for (Syntax* slot : x.parse_list(value, "#t, #f or a list of slots")) x.parse_identifier(slot);
  }
}

}  // namespace

ClassSyntax parse_class(Expander& x, Syntax* form, const Module& home) {
  const std::vector<Syntax*> parts = form->items();
  ClassSyntax parsed{parts[1]};
  if (!parts[1]->is_identifier()) {
    const auto head = x.parse_list(parts[1], "a name, or (name superclass ...)", 1);
    parsed.name = x.parse_identifier(head[0]);
    parsed.supers.assign(head.begin() + 1, head.end());
  }
  std::unordered_set<Datum> names;
  for (Syntax* slot : x.parse_list(parts[2], "a list of slots")) {
    Syntax* name = parsed.slots.emplace_back(parse_slot(x, slot)).name;
    if (!names.insert(name->name()->symbol).second)
      x.reject(kDuplicateSlot, name, x.spelling(name));
  }
  const auto known =
      std::span(kClassOptions).first(kClassOptions.size() - (home.is_stdlib ? 0 : 1));
  for (const auto& [key, value] : parse_options(x, SyntaxList(parts).subspan(3), known)) {
    if (is_atom(x, value, JIRD_FALSE)) continue;
    check_option(x, key, value);
    parsed.options.emplace(key, value);
  }
  return parsed;
}

}  // namespace jird
