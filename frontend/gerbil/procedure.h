// Gerbil's procedures, for the forms that make one.
#pragma once

#include <functional>

#include "frontend/expand/expander.h"
#include "frontend/gerbil/parameters.h"
#include "frontend/gerbil/result.h"

namespace jird {

// Under any of its names.
bool is_gerbil_lambda(const CoreForm& core);

// `body` may start with a documentation string and with `=> type`.
ast::Node* expand_gerbil_procedure(Expander& x, Syntax* formals, SyntaxList body, Syntax* owner);
// An interface may impose a result, which is trusted.
ast::Node* expand_gerbil_procedure(Expander& x, const Parameters& parameters, SyntaxList body,
                                   Syntax* owner, const ResultType* imposed = nullptr);

// A `case-lambda`, each of whose clauses `expand` makes from its parameters and its body.
using ClauseExpander = std::function<ast::Node*(const Parameters&, SyntaxList, Syntax* clause)>;
ast::Node* expand_gerbil_clauses(Expander& x, SyntaxList clauses, const Syntax* owner,
                                 const ClauseExpander& expand);

}  // namespace jird
