// Gerbil's core forms, apart from those for classes, macros and modules:
//
//   procedure    `lambda` and `def`       parameters lambda lists
//   signature    a procedure's entry      let        local variables
//   match        `match` and `with`       pattern    a pattern as steps
//   match_code   steps as code            predicate  `?`
//   try          `try`                    sugar      `set!`, `cut` and `@bytes`
//   with_id      `with-id`                brackets   `[a b ...]`
#pragma once

#include <string_view>

#include "frontend/expand/expander.h"

namespace jird {

CoreForms gerbil_let_forms();
CoreForms match_forms();
CoreForms procedure_forms();
CoreForms sugar_forms();
CoreForms try_forms();

extern const CoreForm kBrackets;
extern const CoreForm kPredicate;
extern const CoreForm kWithId;
extern const CoreForm kSlot;      // <>
extern const CoreForm kRestSlot;  // <...>

// An identifier that no other is the same as.
Syntax* fresh_name(Expander& x, std::string_view spelling, Syntax* where);
// The list of the items, at the place of `where`. A null `tail` is the empty list.
Syntax* list_at(Expander& x, const Syntax* where, SyntaxList items, Syntax* tail = nullptr);
// The call `(operator subject)`, where the operator may be a macro.
ast::Node* expand_call_on(Expander& x, Syntax* callee, ast::Variable* subject);
// The same, but predicates may be joined by `and`, `or` and `not`.
ast::Node* expand_test_of(Expander& x, Syntax* predicate, ast::Variable* subject);
// Whether it is `quote datum` or `quasiquote datum`, which is how `[a . 'datum]` ends.
bool is_quotation(Expander& x, Syntax* rest);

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
