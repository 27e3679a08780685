// Import sets.
#pragma once

#include "frontend/expand/expander.h"

namespace jird {

// Binds what `(import set ...)` names in the current module, and returns whether all of it worked.
bool import_into_module(Expander& x, Syntax* declaration);

}  // namespace jird
