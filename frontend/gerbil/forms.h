// Gerbil's core forms, apart from those for classes, macros and modules:
//
//   parameters   lambda lists             contract   what follows an annotated name
//   signature    a procedure's entry      procedure  `lambda`, `def` and their kin
//   let          local variables          brackets   `[a b ...]`
#pragma once

#include <string_view>

#include "frontend/expand/expander.h"

namespace jird {

CoreForms gerbil_let_forms();
CoreForms procedure_forms();

extern const CoreForm kBrackets;

// Whether it is `(name value)` or `((values name ...) value)`, and not a list of bindings.
bool is_one_binding(Expander& x, Syntax* list);

// The literal that `syntax` is, or JIRD_UNDEFINED.
inline Value literal_of(const Expander& x, const Syntax* syntax) {
  return syntax->kind() == Syntax::Kind::Atom ? x.datums[syntax->atom()] : JIRD_UNDEFINED;
}

inline bool is_keyword_literal(const Expander& x, const Syntax* syntax) {
  return jird_is_kind(literal_of(x, syntax), JIRD_KEYWORD);
}

// Whether it is `::`.
inline bool is_tail_marker(const Expander& x, const Syntax* syntax) {
  return is_keyword_literal(x, syntax) && x.datums.name(syntax->atom()) == ":";
}

}  // namespace jird
