// Import sets, of R7RS and of Gerbil.
#pragma once

#include "frontend/libraries/declarations.h"

namespace jird {

// Binds what `(import set ...)` names in the current module, and returns whether all of it worked.
bool import_into_module(Expander& x, Syntax* declaration);

// Binds the names of one set in the current module.
void bind_imports(Expander& x, ImportSet imported, const Syntax* where);

}  // namespace jird
