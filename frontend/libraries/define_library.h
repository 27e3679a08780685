// The declarations of a library.
#pragma once

#include "frontend/expand/expander.h"

namespace jird {

// Expands `(define-library name declaration ...)` into the current module, and adds its code to the
// program. Rejects it if its exports cannot be known.
void expand_library(Expander& x, Syntax* definition);

}  // namespace jird
