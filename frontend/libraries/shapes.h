// Small tests on the syntax of declarations.
#pragma once

#include "frontend/expand/expander.h"

namespace jird {

inline bool is_atom(const Expander& x, const Syntax* syntax, Value value) {
  return syntax->kind() == Syntax::Kind::Atom && x.datums[syntax->atom()] == value;
}

inline bool is_string(const Expander& x, const Syntax* syntax) {
  return syntax->kind() == Syntax::Kind::Atom &&
         jird_is_kind(x.datums[syntax->atom()], JIRD_STRING);
}

// "phi" for `phi:`. Empty for what is no keyword.
inline std::string keyword_name(const Expander& x, const Syntax* syntax) {
  const bool is_keyword =
      syntax->kind() == Syntax::Kind::Atom && jird_is_kind(x.datums[syntax->atom()], JIRD_KEYWORD);
  return is_keyword ? x.datums.name(syntax->atom()) : "";
}

// How a list starts: "only-in" or "phi:". Empty if with neither a name nor a keyword.
inline std::string head_word(const Expander& x, Syntax* syntax) {
  if (!syntax->is_pair()) return "";
  if (syntax->car()->is_identifier()) return x.spelling(syntax->car());
  const std::string keyword = keyword_name(x, syntax->car());
  return keyword.empty() ? "" : keyword + ":";
}

// Imports and exports go by names without marks.
inline const Name* plain_name(Expander& x, Syntax* id) {
  return x.store.name(x.parse_identifier(id)->name()->symbol);
}

}  // namespace jird
