// Names that mean something although nothing binds them.
#pragma once

#include "frontend/expand/expander.h"

namespace jird {

// For a reference that no binding answers: `##x` is the prelude's `x`, `module#name` is a
// definition of that module, and an interactive top level may define any name later. Otherwise it
// stays unbound.
Meaning resolve_unbound(Expander& x, Syntax* id);

// What Gerbil's run time would call `name`, which may have a namespace. Unbound if there is none.
Meaning find_global(Expander& x, std::string_view name, const Syntax* where);

// A variable of the current module that no step defines. Reading it is an error at run time.
ast::Variable* declare_undefined(Expander& x, Syntax* id);

}  // namespace jird
