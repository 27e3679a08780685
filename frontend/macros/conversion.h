// From any value to syntax.
#pragma once

#include "frontend/expand/expander.h"

namespace jird {

// Handles stay what they are. The rest comes from `source`, and its symbols take the marks of
// `model`, if there is one. Sharing is kept, and a cycle becomes a datum label. It spends budget.
Syntax* to_syntax(Expander& x, Value value, Source source, const Syntax* model = nullptr);

// Rejects a literal that holds what only a running program can have, such as a procedure, unless
// the code is only evaluated.
void check_literal(Expander& x, Syntax* literal, Value value);

}  // namespace jird
