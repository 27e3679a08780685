// Lambda lists, for the forms that have one.
#pragma once

#include "frontend/expand/expander.h"

namespace jird {

struct Formals {
  std::vector<Syntax*> items;
  bool has_rest;  // the last item follows a dot
};
Formals parse_formals(Expander& x, Syntax* formals);

// Binds the parameters in the innermost scope. Their contracts are added to `checks`.
Variables bind_formals(Expander& x, const Formals& formals, Steps& checks);

ast::Node* expand_procedure(Expander& x, Syntax* formals, SyntaxList body, Syntax* owner);

}  // namespace jird
