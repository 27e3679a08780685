// Lambda lists, for the forms that have one.
#pragma once

#include "frontend/expand/expander.h"

namespace jird {

struct Formals {
  std::vector<Syntax*> items;
  bool has_rest;  // the last item follows a dot
};
Formals parse_formals(Expander& x, Syntax* formals);

// Whether it is Gerbil's `_`, which may stand for any number of unused variables.
bool is_placeholder(Expander& x, const Syntax* id);
// Like `bind_variable`, but a placeholder may repeat.
ast::Variable* bind_local(Expander& x, Syntax* id);

// Binds the parameters in the innermost scope. Their contracts are added to `checks`.
Variables bind_formals(Expander& x, const Formals& formals, Steps& checks);

ast::Node* expand_procedure(Expander& x, Syntax* formals, SyntaxList body, Syntax* owner);

}  // namespace jird
